// Draco allocates and loops by the counts in its input before it finds that the data is not there, so its
// decoders are subclassed, to check each count just before it is used.
#include "io/gltf/draco_decoder.h"

#include <draco/compression/entropy/symbol_decoding.h>
#include <draco/compression/mesh/mesh_edgebreaker_decoder.h>
#include <draco/compression/mesh/mesh_sequential_decoder.h>
#include <draco/core/varint_decoding.h>

#include <memory>
#include <new>
#include <vector>

struct kn_draco_geometry {
    draco::Mesh mesh;
};

namespace {

constexpr int most_components = 16; // Of glTF's widest type.
constexpr const char *damaged = "is damaged; export or copy it again";

struct refusal {
    const char *fault;
};

void require(bool condition, const char *fault = damaged) {
    if (!condition) throw refusal{ fault };
}

template <class Base> class bounded : public Base {
  public:
    explicit bounded(const kn_draco_request &limits) : request(limits) {
    }

  protected:
    const kn_draco_request &request; // NOLINT(misc-non-private-member-variables-in-classes)

    bool DecodeAllAttributes() override {
        const draco::Mesh &mesh = *this->mesh();
        require(mesh.num_faces() <= request.most_triangles &&
                mesh.num_points() <= 3 * request.most_triangles &&
                static_cast<uint64_t>(mesh.num_attributes()) <= request.most_attributes);
        for (int i = 0; i < mesh.num_attributes(); i++) {
            uint8_t width = mesh.attribute(i)->num_components();
            require(width <= most_components);
            require(request.charge(request.context, uint64_t{ mesh.num_points() } * width));
        }
        return Base::DecodeAllAttributes();
    }
};

class edgebreaker : public bounded<draco::MeshEdgebreakerDecoder> {
  public:
    using bounded::bounded;

    // Draco calls this when it has read an attribute's prediction method and transform, a byte for each.
    const draco::MeshAttributeIndicesEncodingData *GetAttributeEncodingData(int id) const override {
        const auto *data = bounded::GetAttributeEncodingData(id);
        char method = input->data_head()[-2], transform = input->data_head()[-1];
        if (data == nullptr || transform != draco::PREDICTION_TRANSFORM_WRAP) return data;
        // No encoder pairs these with that transform, and the first would write past a narrow attribute.
        require(method != draco::MESH_PREDICTION_GEOMETRIC_NORMAL &&
                method != draco::MESH_PREDICTION_TEX_COORDS_DEPRECATED);
        if (method == draco::MESH_PREDICTION_TEX_COORDS_PORTABLE) {
            require(mesh()->attribute(id)->num_components() == 2);
            check_orientations(*input, static_cast<uint32_t>(data->num_values));
        }
        return data;
    }

  protected:
    bool DecodeConnectivity() override {
        input = buffer();
        draco::DecoderBuffer ahead = *input;
        uint32_t vertices = 0, triangles = 0;
        uint8_t seam_tables = 0; // Each is as large as the table of corners.
        require(draco::DecodeVarint(&vertices, &ahead) && draco::DecodeVarint(&triangles, &ahead) &&
                ahead.Decode(&seam_tables));
        require(triangles <= request.most_triangles && seam_tables < request.most_attributes);
        require(request.charge(request.context, uint64_t{ triangles } * 3 * (seam_tables + 1U)));
        return bounded::DecodeConnectivity();
    }

  private:
    const draco::DecoderBuffer *input = nullptr;

    // After texture coordinates comes a count of flags, at most one for each, which Draco takes on trust.
    static void check_orientations(draco::DecoderBuffer ahead, uint32_t count) {
        uint8_t is_compressed = 0, value_size = 0;
        require(count > 0 && ahead.Decode(&is_compressed));
        if (is_compressed != 0) {
            std::vector<uint32_t> skipped(size_t{ count } * 2);
            require(draco::DecodeSymbols(count * 2, 2, &ahead, skipped.data()));
        } else {
            require(ahead.Decode(&value_size));
            ahead.Advance(int64_t{ count } * 2 * value_size);
        }
        uint32_t orientations = 0;
        require(ahead.Decode(&orientations) && orientations <= count);
    }
};

void decode(const kn_draco_request &request, draco::Mesh *mesh) {
    draco::DecoderBuffer input;
    input.Init(reinterpret_cast<const char *>(request.bytes), request.size);
    draco::DecoderBuffer ahead = input;
    draco::DracoHeader header{};
    require(draco::PointCloudDecoder::DecodeHeader(&ahead, &header).ok());
    require(header.encoder_type == draco::TRIANGULAR_MESH, "is not a mesh of triangles");
    require(header.version_major == 2 && header.version_minor == 2,
            "is not of version 2.2, which glTF requires; export it again");

    const draco::DecoderOptions options;
    if (header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING) {
        require(edgebreaker(request).Decode(options, &input, mesh).ok());
    } else {
        require(header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING &&
                bounded<draco::MeshSequentialDecoder>(request).Decode(options, &input, mesh).ok());
    }
}

} // namespace

kn_draco_mesh kn_draco_decode(const kn_draco_request *request) {
    try {
        auto geometry = std::make_unique<kn_draco_geometry>();
        decode(*request, &geometry->mesh);
        size_t vertices = geometry->mesh.num_points(), triangles = geometry->mesh.num_faces();
        return { geometry.release(), vertices, triangles, KN_OK, nullptr };
    } catch (const refusal &cause) {
        return { nullptr, 0, 0, KN_ERROR_FORMAT, cause.fault };
    } catch (const std::bad_alloc &) {
        return { nullptr, 0, 0, KN_ERROR_MEMORY, "cannot be decoded: out of memory" };
    } catch (...) {
        return { nullptr, 0, 0, KN_ERROR_FORMAT, damaged };
    }
}

void kn_draco_free(kn_draco_mesh mesh) {
    delete mesh.geometry;
}

void kn_draco_copy_indices(kn_draco_mesh mesh, float *indices) {
    for (uint32_t i = 0; i < mesh.triangle_count; i++) {
        for (draco::PointIndex corner : mesh.geometry->mesh.face(draco::FaceIndex(i)))
            *indices++ = static_cast<float>(corner.value());
    }
}

bool kn_draco_copy_attribute(kn_draco_mesh mesh, uint32_t id, size_t width, bool is_normalized,
                             float *numbers) {
    int index = mesh.geometry->mesh.GetAttributeIdByUniqueId(id);
    if (index < 0) return false;
    draco::PointAttribute &attribute = *mesh.geometry->mesh.attribute(index);
    if (attribute.num_components() != width) return false;
    if (!attribute.is_mapping_identity() && attribute.indices_map_size() < mesh.vertex_count) return false;
    attribute.set_normalized(
        is_normalized); // The accessor decides, and encoders may leave the stream's unset.
    for (uint32_t i = 0; i < mesh.vertex_count; i++, numbers += width) {
        draco::AttributeValueIndex value = attribute.mapped_index(draco::PointIndex(i));
        if (value.value() >= attribute.size() || !attribute.ConvertValue(value, numbers)) return false;
    }
    return true;
}
