/* What glibc has and Emscripten's C library lacks. Every file of the makers starts with this. */
#pragma once

#define ACCESSPERMS 0777
#define DEFFILEMODE 0666
#define RENAME_EXCHANGE 2

int renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned flags);
