// Progress on a terminal, and `--time-trace`.
#pragma once

#include "Command.h"

#include "fabc/Support/Stage.h"

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace fabc::tool {

/// A line on standard error that names the stage, once a command has run for a
/// second. It is gone whenever no stage is open, so nothing else meets it.
class ProgressLine {
public:
  ProgressLine();
  ~ProgressLine();
  /// An empty name erases the line.
  void show(std::string stage);

private:
  void tick();

  std::mutex mutex;
  std::condition_variable stopping;
  std::string current;
  bool isDrawn = false, isStopped = false;
  std::thread ticker;
};

/// Observes the stages of a command while it lives.
class Timing final : public StageObserver {
public:
  /// Call it once the options are read.
  void start();
  /// Prints or writes the trace, if one was asked for.
  llvm::Error finish();
  bool printsTable() const {
    return trace.getNumOccurrences() > 0 && trace.empty();
  }

private:
  using Clock = std::chrono::steady_clock;
  struct Span {
    std::string name;
    size_t depth;
    std::thread::id thread;
    Clock::time_point begin, end;
  };

  void begin(llvm::StringRef name) override;
  void end() override;
  void printTable(llvm::raw_ostream &out) const;

  cl::opt<std::string> trace{
      "time-trace", cl::ValueOptional, cl::value_desc("FILE"),
      cl::desc("show where time goes; with =FILE, as a Chrome trace")};
  Clock::time_point started;
  const std::thread::id mainThread = std::this_thread::get_id();
  std::mutex mutex; ///< for the two below
  std::vector<Span> spans;
  std::vector<size_t> open;
  std::optional<ProgressLine> progress;
};

} // namespace fabc::tool
