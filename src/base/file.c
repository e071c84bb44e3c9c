#include "base/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_stream(FILE *stream, const char *name, const GString *contents, GError **error)
{
    if (stream && fwrite(contents->str, 1, contents->len, stream) == contents->len &&
        fflush(stream) == 0)
        return true;
    return fail(error, "%s: cannot write: %s", name, g_strerror(errno));
}

static bool write_in_place(const char *path, const GString *contents, GError **error)
{
    FILE *stream = fopen(path, "w");
    bool written = write_stream(stream, path, contents, error);
    if (stream)
        fclose(stream);
    return written;
}

bool file_write(const char *path, const GString *contents, GError **error)
{
    if (g_str_equal(path, "-"))
        return write_stream(stdout, "standard output", contents, error);

    struct stat existing;
    bool exists = stat(path, &existing) == 0;
    if (exists && !S_ISREG(existing.st_mode))
        return write_in_place(path, contents, error);

    g_autofree char *target = realpath(path, NULL);
    int mode = exists ? (int)(existing.st_mode & 0777) : 0666;
    g_autoptr(GError) cause = NULL;
    if (g_file_set_contents_full(target ? target : path, contents->str, (gssize)contents->len,
                                 G_FILE_SET_CONTENTS_CONSISTENT, mode, &cause))
        return true;
    /* GLib's message names its temporary file, and then the reason. */
    const char *reason = g_strrstr(cause->message, ": ");
    return fail(error, "%s: cannot write: %s", path, reason ? reason + 2 : cause->message);
}

bool file_check_writable(const char *path, GError **error)
{
    if (g_str_equal(path, "-"))
        return true;
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return fail(error, "%s: cannot write: %s", path, g_strerror(EISDIR));
    g_autofree char *directory = g_path_get_dirname(path);
    return access(g_file_test(path, G_FILE_TEST_EXISTS) ? path : directory, W_OK) == 0 ||
           fail(error, "%s: cannot write: %s", path, g_strerror(errno));
}

bool file_is_same(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}
