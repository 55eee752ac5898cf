// The clocks. Only the Budget, the progress display and the runner of users' programs may read them.
#pragma once

namespace nimber {

/// From an arbitrary start. It never goes back.
double seconds_now();

/// How long this thread has been running on a core.
double seconds_on_core();

}  // namespace nimber
