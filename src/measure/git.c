#include "measure/git.h"

#include <signal.h>
#include <sys/wait.h>

static void restore_signals(void *data G_GNUC_UNUSED)
{
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
}

char *git_output(const char *directory, GError **error, ...)
{
    /* Looking must not refresh the user's index, nor a checkout of ours run their hooks. */
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char *[]){"git", "--no-optional-locks", "-c",
                                                  "core.hooksPath=/dev/null", NULL});
    va_list list;
    va_start(list, error);
    for (const char *argument; (argument = va_arg(list, const char *));)
        g_strv_builder_add(builder, argument);
    va_end(list);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);

    g_autofree char *output = NULL;
    g_autofree char *complaint = NULL;
    int status;
    if (!g_spawn_sync(directory, arguments, NULL, G_SPAWN_SEARCH_PATH, restore_signals, NULL,
                      &output, &complaint, &status, error))
        return NULL;
    if (WIFEXITED(status) && WEXITSTATUS(status) == 0)
        return g_strchomp(g_steal_pointer(&output));
    fail(error, "git: %s", g_strdelimit(g_strchomp(complaint), "\n", ' '));
    return NULL;
}
