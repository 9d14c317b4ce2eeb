// Glyphs from FreeType.
#include "media/face.h"

#include <freetype/freetype.h>
#include <freetype/ftoutln.h>
#include <freetype/tttables.h>

#include <math.h>
#include <stdlib.h>

struct kn_face {
    FT_Library library; ///< One for each face, since worlds may be on different threads.
    FT_Face face;
};

static kn_status status_of(FT_Error error) {
    if (error == FT_Err_Ok) return KN_OK;
    return FT_ERROR_BASE(error) == FT_Err_Out_Of_Memory ? KN_ERROR_MEMORY : KN_ERROR_FORMAT;
}

static kn_error open_face(kn_face *it, kn_span file) {
    FT_Error error = FT_Init_FreeType(&it->library);
    if (!error) error = FT_New_Memory_Face(it->library, file.bytes, (FT_Long)file.size, 0, &it->face);
    if (status_of(error) == KN_ERROR_MEMORY) return kn_out_of_memory;
    if (error || !FT_IS_SCALABLE(it->face))
        return kn_make_error(KN_ERROR_FORMAT, "the font is damaged; copy it again, or use another");
    // A map with no format is FreeType's guess from the glyphs' names, which the browser would not share.
    return it->face->charmap && FT_Get_CMap_Format(it->face->charmap) >= 0 ? kn_no_error : kn_no_unicode;
}

kn_error kn_face_open(const kn_sfnt *font, kn_face **face) {
    *face = calloc(1, sizeof **face);
    return *face ? open_face(*face, font->file) : kn_out_of_memory;
}

void kn_face_close(kn_face *face) {
    if (face && face->library) FT_Done_FreeType(face->library);
    free(face);
}

uint32_t kn_face_find_glyph(kn_face *face, uint32_t code_point) {
    return FT_Get_Char_Index(face->face, code_point);
}

// Unscaled, so that no hinting program is run.
kn_status kn_face_load_outline(kn_face *face, uint32_t glyph, kn_bounds2 *bounds) {
    FT_Error error = FT_Load_Glyph(face->face, glyph, FT_LOAD_NO_SCALE);
    if (error) return status_of(error);
    FT_BBox box;
    FT_Outline_Get_CBox(&face->face->glyph->outline, &box);
    *bounds = (kn_bounds2){ { (float)box.xMin, (float)box.yMin }, { (float)box.xMax, (float)box.yMax } };
    return KN_OK;
}

// FreeType draws in 64ths of a pixel, from the bitmap's bottom left.
kn_status kn_face_rasterize(kn_face *face, float scale, kn_raster raster) {
    FT_Outline *outline = &face->face->glyph->outline;
    for (int i = 0; i < outline->n_points; i++) {
        FT_Vector *point = &outline->points[i];
        point->x = lrintf(64 * ((float)point->x * scale - (float)raster.left));
        point->y = lrintf(64 * ((float)point->y * scale + (float)(raster.top + raster.height)));
    }
    FT_Bitmap bitmap = { .rows = (unsigned)raster.height,
                         .width = (unsigned)raster.width,
                         .pitch = raster.stride,
                         .buffer = raster.coverage,
                         .num_grays = 256,
                         .pixel_mode = FT_PIXEL_MODE_GRAY };
    return status_of(FT_Outline_Get_Bitmap(face->library, outline, &bitmap));
}
