// Whose output a file is. Neither LLDP nor a list of modules names its device.
#pragma once

#include "CaptureReaders.h"

namespace fabc::capture {

/// "mlx5_4", "eth0", "enp41s0f1np1": what a host's software calls a port.
bool isHostPortName(llvm::StringRef word);

/// The user's word comes first, then a prompt, and then the file's name.
class Reporter {
public:
  explicit Reporter(const Input &source);

  /// The host in `leaf1#show lldp neighbors` or `admin@leaf1:~$ lldpctl`; empty
  /// if the line is no prompt with a command whose output is read. In a log of
  /// several hosts, it is the one that `ssh` goes to.
  llvm::StringRef hostOfPrompt(llvm::StringRef line) const;
  void setPrompted(llvm::StringRef host) { prompted = host; }

  SeenNodeId node();
  /// For output that is of one port, and that the file's name may end with.
  SeenNodeId nodeOfOnePort();
  /// Empty unless the user or the file's name gives one.
  llvm::StringRef port() const;

  const Input &input;
  NamedNodes nodes;

private:
  SeenNodeId nodeOr(llvm::StringRef ofFile);

  llvm::StringRef prompted, stem;
  /// Where a port's name starts in `stem`, or its size.
  size_t portStart = 0;
  bool hasSeveralLogins;
};

} // namespace fabc::capture
