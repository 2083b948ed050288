#include "cli/interruption.hpp"

#include <atomic>
#include <csignal>

namespace nacre::cli {
namespace {

std::atomic<int> noted_signal = 0;  // the handler may run on any thread

void note(int signal) {
  noted_signal = signal;
}

}  // namespace

void defer_interruptions() {
  for (const int signal : {SIGINT, SIGTERM}) {
    struct sigaction action {};
    ::sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;  // as a shell arranges for a background job
    action.sa_handler = note;
    action.sa_flags = static_cast<int>(SA_RESETHAND | SA_RESTART);
    ::sigaction(signal, &action, nullptr);
  }
}

void stop_if_interrupted() {
  if (const int signal = noted_signal) throw Interruption{signal};
}

}  // namespace nacre::cli
