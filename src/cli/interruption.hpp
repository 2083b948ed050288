#pragma once

namespace nacre::cli {

/// Thrown where a run can stop cleanly, so that the result file is closed on the way out.
struct Interruption {
  int signal = 0;
};

/// From now on, the first SIGINT or SIGTERM is only noted. A second one ends the process at once.
void defer_interruptions();

/// Throws `Interruption` if a signal has been noted.
void stop_if_interrupted();

}  // namespace nacre::cli
