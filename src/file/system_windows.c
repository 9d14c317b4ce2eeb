// On Windows, C's own functions take paths in the local code page, and its rename replaces nothing.
#include "file/system.h"

#ifdef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <sys/stat.h>
#include <wchar.h>

// Declared here, since <windows.h> has macros such as `near` and `min`, which would spoil a one-file build.
__declspec(dllimport) int __stdcall MultiByteToWideChar(unsigned, unsigned long, const char *, int, wchar_t *,
                                                        int);
__declspec(dllimport) int __stdcall WideCharToMultiByte(unsigned, unsigned long, const wchar_t *, int, char *,
                                                        int, const char *, int *);
__declspec(dllimport) int __stdcall MoveFileExW(const wchar_t *, const wchar_t *, unsigned long);
__declspec(dllimport) unsigned long __stdcall GetLastError(void);

enum {
    UTF8_CODE_PAGE = 65001,
    REFUSE_BAD_TEXT = 8,
    REPLACE_AND_WRITE_THROUGH = 1 | 8,
    NO_SUCH_FILE = 2,
    NO_SUCH_FOLDER = 3,
    BUFFER_TOO_SMALL = 122,
    WIDE_PATH_ROOM = 4096
};

static bool widen_path(const char *path, wchar_t wide[WIDE_PATH_ROOM]) {
    if (MultiByteToWideChar(UTF8_CODE_PAGE, REFUSE_BAD_TEXT, path, -1, wide, WIDE_PATH_ROOM)) return true;
    errno = GetLastError() == BUFFER_TOO_SMALL ? ENAMETOOLONG : EILSEQ;
    return false;
}

FILE *kn_open_to_read(const char *path) {
    wchar_t wide[WIDE_PATH_ROOM];
    return widen_path(path, wide) ? _wfopen(wide, L"rb") : NULL;
}

// The older of Windows' two C libraries lacks the mode "x".
FILE *kn_create_file(const char *path) {
    wchar_t wide[WIDE_PATH_ROOM];
    if (!widen_path(path, wide)) return NULL;
    int descriptor = _wopen(wide, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    if (descriptor < 0) return NULL;
    FILE *stream = _fdopen(descriptor, "wb");
    if (stream) return stream;
    _close(descriptor);
    _wremove(wide);
    errno = EMFILE;
    return NULL;
}

bool kn_sync_stream(FILE *stream) {
    return _commit(_fileno(stream)) == 0;
}

bool kn_rename_file(const char *from, const char *to) {
    wchar_t wide_from[WIDE_PATH_ROOM], wide_to[WIDE_PATH_ROOM];
    if (!widen_path(from, wide_from) || !widen_path(to, wide_to)) return false;
    if (MoveFileExW(wide_from, wide_to, REPLACE_AND_WRITE_THROUGH)) return true;
    unsigned long error = GetLastError();
    errno = error == NO_SUCH_FILE || error == NO_SUCH_FOLDER ? ENOENT : EACCES;
    return false;
}

void kn_remove_file(const char *path) {
    wchar_t wide[WIDE_PATH_ROOM];
    if (widen_path(path, wide)) _wremove(wide);
}

bool kn_visit_folder(const char *folder, kn_name_visitor *visit, void *context) {
    wchar_t wide[WIDE_PATH_ROOM + 2];
    struct _wfinddata_t entry;
    intptr_t search = widen_path(folder, wide) ? _wfindfirst(wcscat(wide, L"/*"), &entry) : -1;
    if (search == -1) return false;
    char name[3 * sizeof entry.name / sizeof entry.name[0]];
    do {
        if (WideCharToMultiByte(UTF8_CODE_PAGE, 0, entry.name, -1, name, (int)sizeof name, NULL, NULL) &&
            !visit(name, context))
            break;
    } while (_wfindnext(search, &entry) == 0);
    _findclose(search);
    return true;
}

void kn_find_current_folder(char *folder, size_t size) {
    wchar_t wide[WIDE_PATH_ROOM];
    if (!_wgetcwd(wide, WIDE_PATH_ROOM) ||
        !WideCharToMultiByte(UTF8_CODE_PAGE, 0, wide, -1, folder, (int)size, NULL, NULL))
        folder[0] = 0;
}

long kn_process_number(void) {
    return _getpid();
}

#endif
