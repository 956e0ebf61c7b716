#include "Timing.h"

#include "fabc/Driver/Output.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/TimeProfiler.h"

#include <cstdio>

namespace fabc::tool {
namespace {

using namespace std::chrono_literals;
namespace fs = llvm::sys::fs;

/// In a pipeline, the next program may be using the terminal.
bool mayShowProgress() {
  fs::file_status output;
  return llvm::sys::Process::StandardErrIsDisplayed() &&
         llvm::StringRef(std::getenv("TERM")) != "dumb" &&
         !fs::status(fileno(stdout), output) &&
         output.type() != fs::file_type::fifo_file &&
         output.type() != fs::file_type::socket_file;
}

} // namespace

ProgressLine::ProgressLine() : ticker([this] { tick(); }) {}

ProgressLine::~ProgressLine() {
  {
    const std::scoped_lock lock(mutex);
    isStopped = true;
  }
  stopping.notify_one();
  ticker.join();
}

void ProgressLine::show(std::string stage) {
  const std::scoped_lock lock(mutex);
  current = std::move(stage);
  if (current.empty() && std::exchange(isDrawn, false))
    std::fputs("\r\x1b[K", stderr);
}

void ProgressLine::tick() {
  const auto started = std::chrono::steady_clock::now();
  std::unique_lock lock(mutex);
  for (auto pause = 1000ms;
       !stopping.wait_for(lock, pause, [&] { return isStopped; });
       pause = 200ms) {
    if (current.empty())
      continue;
    const auto seconds = (std::chrono::steady_clock::now() - started) / 1s;
    std::fputs(
        fmt::format("\rfabc: {}... {} s\x1b[K", current, seconds).c_str(),
        stderr);
    isDrawn = true;
  }
}

void Timing::start() {
  started = Clock::now();
  if (!trace.empty())
    llvm::timeTraceProfilerInitialize(/*TimeTraceGranularity=*/0, "fabc");
  if (mayShowProgress())
    progress.emplace();
  if (progress || trace.getNumOccurrences() > 0)
    Stage::observer = this;
}

void Timing::begin(llvm::StringRef name) {
  const std::scoped_lock lock(mutex);
  const std::thread::id thread = std::this_thread::get_id();
  const size_t depth = llvm::count_if(
      open, [&](size_t span) { return spans[span].thread == thread; });
  open.push_back(spans.size());
  spans.push_back({name.str(), depth, thread, Clock::now(), {}});
  if (!trace.empty() && !llvm::timeTraceProfilerEnabled())
    llvm::timeTraceProfilerInitialize(/*TimeTraceGranularity=*/0, "fabc");
  llvm::timeTraceProfilerBegin(name, "");
  if (progress)
    progress->show(name.str());
}

void Timing::end() {
  const std::scoped_lock lock(mutex);
  const auto latest = llvm::find_if(llvm::reverse(open), [&](size_t span) {
    return spans[span].thread == std::this_thread::get_id();
  });
  Span &ended = spans[*latest];
  ended.end = Clock::now();
  open.erase(std::prev(latest.base()));
  llvm::timeTraceProfilerEnd();
  if (!trace.empty() && ended.depth == 0 && ended.thread != mainThread)
    llvm::timeTraceProfilerFinishThread();
  if (progress)
    progress->show(open.empty() ? "" : spans[open.back()].name);
}

void Timing::printTable(llvm::raw_ostream &out) const {
  const auto row = [&](Clock::duration time, size_t depth,
                       llvm::StringRef name) {
    print(out, "{:10.1f} ms  {}{}\n", time / 1.0ms, std::string(2 * depth, ' '),
          name);
  };
  for (const Span &span : spans)
    row(span.end - span.begin, span.depth, span.name);
  row(Clock::now() - started, 0, "in all");
}

llvm::Error Timing::finish() {
  Stage::observer = nullptr;
  progress.reset();
  if (trace.empty()) {
    if (printsTable())
      printTable(llvm::errs());
    return llvm::Error::success();
  }
  llvm::SmallString<0> json;
  llvm::raw_svector_ostream stream(json);
  llvm::timeTraceProfilerWrite(stream);
  llvm::timeTraceProfilerCleanup();
  return writeFile(trace, [&](llvm::raw_ostream &out) { out << json; });
}

} // namespace fabc::tool
