#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "cli/console.hpp"
#include "project/registry.hpp"
#include "project/settings.hpp"
#include "project/task.hpp"

namespace rootecho::cli {

/// One argument of a command. A name without dashes is positional.
struct Argument {
  std::string name;
  std::variant<bool*, int*, std::optional<double>*, std::string*, std::vector<std::string>*> value;
  std::string help;
  bool required = false;
  /// For a text value; empty allows any.
  std::vector<std::string> choices;
};

/// The overrides that commands share.
struct Overrides {
  Settings settings;
  Detection detection;
  /// A saved project keeps its own choice unless one was typed.
  bool method_given = false;
  bool sought_given = false;
};

/// Which of them a command accepts, besides --threads and --timings.
enum class Accepts { nothing, settings, settings_and_detection };

/// `const Registered<Command> command{{...}};` in any file of this folder adds a command.
struct Command {
  std::string name;
  std::string summary;
  std::vector<Argument> arguments;
  Accepts accepts = Accepts::nothing;
  /// An error ends the command. For one bad file among several, call Console::refuse and go on.
  std::function<Task<Result<void>>(Console&, const Overrides&)> run;
};

/// Parses the arguments, runs the command and gives the exit status.
[[nodiscard]] Task<int> run_command_line(Console& console, std::vector<std::string> arguments);

}  // namespace rootecho::cli
