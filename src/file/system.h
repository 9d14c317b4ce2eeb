// What the system has beyond C's own library. Without POSIX, paths are judged by their text alone.
#ifndef KN_FILE_SYSTEM_H
#define KN_FILE_SYSTEM_H

#if (defined(__unix__) || defined(__APPLE__)) && !defined(KN_NO_POSIX)
#define KN_HAS_POSIX 1
#include <sys/stat.h>
#include <unistd.h>
#else
#define KN_HAS_POSIX 0
#endif

#endif
