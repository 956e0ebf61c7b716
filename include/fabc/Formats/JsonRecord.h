// One JSON object on one line, for documents that have millions.
#pragma once

#include "fabc/Support/Units.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

#include <utility>

namespace fabc {

/// Writes what llvm::json::OStream would, several times as fast: its keys are
/// literals that need no escapes, and so do nearly all values. The object ends
/// with this writer.
class JsonRecord {
public:
  using Key = llvm::StringLiteral;

  explicit JsonRecord(llvm::raw_ostream &stream) : out(stream) { out << '{'; }
  JsonRecord(const JsonRecord &) = delete;
  JsonRecord &operator=(const JsonRecord &) = delete;
  ~JsonRecord() { out << '}'; }

  /// Null if it is empty, which stands for "not known".
  [[gnu::always_inline]] void text(Key key, llvm::StringRef value) {
    start(key);
    writeText(value);
  }
  /// As an exact decimal, which a double would not be. Null for zero.
  template <Dimension D> void quantity(Key key, Quantity<D> value) {
    start(key);
    out << (value ? value.decimal() : "null");
  }
  /// Null for nothing.
  [[gnu::always_inline]] void number(Key key, std::optional<uint64_t> value) {
    start(key);
    writeNumber(value);
  }
  void flag(Key key, bool holds) {
    start(key);
    out << (holds ? "true" : "false");
  }
  void flagIf(Key key, bool holds) {
    if (holds)
      flag(key, true);
  }
  template <typename Fill> void object(Key key, Fill addMembers) {
    start(key);
    enclose('{', addMembers, '}');
  }
  /// `addItems` calls one of the two below for each.
  template <typename Fill> void array(Key key, Fill addItems) {
    start(key);
    enclose('[', addItems, ']');
  }
  template <typename Fill> void objectItem(Fill addMembers) {
    separate();
    enclose('{', addMembers, '}');
  }
  void textItem(llvm::StringRef value) {
    separate();
    writeText(value);
  }

private:
  void separate() {
    if (!std::exchange(isFirst, false))
      out << ',';
  }
  [[gnu::always_inline]] void start(Key key) {
    separate();
    out << '"' << key << "\":";
  }
  template <typename Fill> void enclose(char open, Fill &fill, char close) {
    out << open;
    isFirst = true;
    fill();
    isFirst = false;
    out << close;
  }
  void writeText(llvm::StringRef value);
  void writeNumber(std::optional<uint64_t> value);

  llvm::raw_ostream &out;
  bool isFirst = true;
};

} // namespace fabc
