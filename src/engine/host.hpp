#pragma once

#include "radargram/files.hpp"
#include "radargram/network.hpp"
#include "radargram/table.hpp"

namespace rootecho::engine {

/// Thrown by a host that must first wait for something, such as a network pass. It sends the request again
/// when it has the answer; what the engine cached on the way is kept.
struct Suspended {};

/// What the engine needs from the worker, the Node process or the test that runs it.
class Host : public FileReader, public Networks {
 public:
  [[nodiscard]] virtual Result<Table> read_table(const FileRef& file) const = 0;
  /// From 0 to 1, for the request in hand.
  virtual void report_progress(double fraction) = 0;
};

}  // namespace rootecho::engine
