#include <hdf5.h>

#include <csignal>
#include <exception>
#include <new>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/deck_input.hpp"
#include "nacre/core/error.hpp"

namespace nacre::cli {
namespace {

ExitStatus dispatch_and_report(int argc, const char* const* argv) {
  try {
    const ExitStatus status = dispatch(argc, argv);
    flush_output();
    return status;
  } catch (const DeckError& error) {
    log("{}\n", printable(error.what()));
    return ExitStatus::bad_input;
  } catch (const InputError& error) {
    log_error(error.what());
    return ExitStatus::bad_input;
  } catch (const WriteError& error) {
    log_error(error.what());
    return ExitStatus::write_failed;
  } catch (const std::bad_alloc&) {
    log_error("out of memory");
  } catch (const std::exception& error) {
    log_error(error.what());
  }
  return ExitStatus::analysis_failed;
}

}  // namespace
}  // namespace nacre::cli

int main(int argc, char** argv) {
  // After a failed write, HDF5's exit handler would write again, and crash.
  H5dont_atexit();
  // A limit on the file size is then an error that can be reported, like a full disk.
  std::signal(SIGXFSZ, SIG_IGN);
  return static_cast<int>(nacre::cli::dispatch_and_report(argc, argv));
}
