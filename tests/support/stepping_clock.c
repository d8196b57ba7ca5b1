/* Preloaded into a server, this shifts its wall clock by the seconds in the file CLOCK_SHIFT.
   libfaketime cannot be used: it allocates inside clock_gettime, which Redis's allocator calls. */
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static volatile long *shift;

__attribute__((constructor)) static void open_shift(void) {
  shift = mmap(NULL, sizeof *shift, PROT_READ, MAP_SHARED, open(getenv("CLOCK_SHIFT"), O_RDONLY), 0);
}

/* Under the C library's name, whose own declaration differs from system to system. */
int shifted_time_of_day(long time[2], void *zone) __asm__("gettimeofday");

int shifted_time_of_day(long time[2], void *zone) {
  int result = syscall(SYS_gettimeofday, time, zone);
  if (shift) time[0] += *shift;
  return result;
}

time_t time(time_t *out) {
  long now[2];
  shifted_time_of_day(now, NULL);
  if (out) *out = now[0];
  return now[0];
}
