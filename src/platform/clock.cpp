#include "platform/clock.hpp"

#include <ctime>

namespace nimber {
namespace {

double seconds_by(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

}  // namespace

double seconds_now() { return seconds_by(CLOCK_MONOTONIC); }
double seconds_on_core() { return seconds_by(CLOCK_THREAD_CPUTIME_ID); }

}  // namespace nimber
