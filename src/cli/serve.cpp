#include "cli/command.hpp"

namespace rootecho::cli {
namespace {

std::string host = "localhost";
int port = 8080;

Task<Result<void>> serve(Console& console, const Overrides& /*overrides*/) {
  constexpr int last_port = 65535;
  if (port < 0 || port > last_port) co_return failure(ErrorKind::bad_setting, "--port must be from 0 to 65535.");
  console.serve(host, port);
  co_return {};
}

const Registered<Command> command{{
    .name = "serve",
    .summary = "Serve the app",
    .arguments = {{"--port", &port, "8080 unless given; 0 takes a free one"},
                  {"--host", &host, "localhost unless given; 0.0.0.0 serves a whole classroom"}},
    .run = serve,
}};

}  // namespace
}  // namespace rootecho::cli
