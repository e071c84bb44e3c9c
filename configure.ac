AC_PREREQ([2.69])
AC_INIT([perfcheck], [0.1.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AM_PROG_AR
AC_PROG_RANLIB

WARNING_CFLAGS="-Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla"
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make compiler warnings errors])])
AS_IF([test "$enable_werror" = yes], [WARNING_CFLAGS="$WARNING_CFLAGS -Werror"])
AC_SUBST([WARNING_CFLAGS])

PKG_CHECK_MODULES([CORE], [gsl >= 2.5 glib-2.0 >= 2.68 gio-2.0 json-c >= 0.15])
PKG_CHECK_MODULES([PLOTS], [cairo >= 1.16 cairo-pdf cairo-svg pangocairo])

dnl libcsv ships no pkg-config file.
AC_CHECK_HEADER([csv.h], [], [AC_MSG_ERROR([libcsv's header is missing; ./bootstrap installs it])])
AC_CHECK_LIB([csv], [csv_parse], [CORE_LIBS="$CORE_LIBS -lcsv"],
             [AC_MSG_ERROR([libcsv is missing; ./bootstrap installs it])])

PKG_CHECK_MODULES([CHECK], [check >= 0.15], [have_check=yes], [have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

AC_CONFIG_HEADERS([config.h])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
