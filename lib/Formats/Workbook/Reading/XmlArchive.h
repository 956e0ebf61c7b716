// The XML files in a zip archive, over libzip and expat.
#pragma once

#include "llvm/ADT/StringRef.h"

#include <memory>
#include <string>

struct zip; // NOLINT(readability-identifier-naming): libzip's name

namespace fabc::xlsx {

/// Here and below, names are without their prefixes.
struct XmlElement {
  llvm::StringRef name;
  const char **attributes = nullptr;

  /// Empty if it has no such attribute.
  llvm::StringRef operator[](llvm::StringRef attribute) const;
};

class XmlVisitor {
public:
  virtual ~XmlVisitor() = default;
  virtual void start(const XmlElement &element) = 0;
  virtual void end(llvm::StringRef) {}
  /// An element's text may come in pieces.
  virtual void text(llvm::StringRef) {}
};

/// After a fault it reads no more.
class XmlArchive {
public:
  /// `bytes` must outlive it. It is a fault if they say that they unpack to
  /// more than `mostWorkbookBytes`, or if reading gives more.
  explicit XmlArchive(llvm::StringRef bytes);

  bool has(const std::string &path) const;
  void read(const std::string &path, XmlVisitor &visitor);

  /// The first fault, as a clause that follows the file's name; else empty.
  llvm::StringRef fault() const { return firstFault; }
  void fail(llvm::StringRef clause);
  void failAsTooLarge();

private:
  std::unique_ptr<zip, void (*)(zip *)> archive;
  uint64_t bytesRead = 0;
  std::string firstFault;
};

} // namespace fabc::xlsx
