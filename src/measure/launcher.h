/* A small copy of this process that starts and times all the others.
 *
 * Linux counts the memory of whoever starts a program towards that program's peak, and ours grows
 * with the results. The launcher's does not. It also outlives us long enough to kill its children.
 */
#pragma once

#include "base/error.h"
#include "measure/process.h"

typedef struct Launcher Launcher;

/* One at a time, and before any thread is started. Until launcher_free(), Ctrl-C, SIGTERM and
 * SIGHUP cancel the running process instead of ending ours. */
Launcher *launcher_new(GError **error);
void launcher_free(Launcher *launcher);

ProcessReport launcher_run(Launcher *launcher, const ProcessRequest *request);

/* The signal that asked us to stop, or 0. */
int launcher_interruption(void);
