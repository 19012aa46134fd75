#pragma once

#include "engine/engine.hpp"
#include "project/pending.hpp"
#include "support/test_files.hpp"

namespace rootecho::testing {

/// An engine in the test's own process. It has no networks, as when they fail to load.
class TestEngine final : public Transport, private engine::Host {
 public:
  TestFiles files;

  template <class Request>
  [[nodiscard]] Result<typename Request::Reply> answer(const Request& request) {
    return ask(*this, request).take();
  }

  std::shared_ptr<Exchange> send(std::string_view name, std::string request, const Route& /*route*/) override {
    return std::make_shared<Exchange>(Exchange{.outcome = engine_.answer(name, std::move(request))});
  }
  void withdraw(int /*ticket*/, bool /*interrupt*/) override {}
  [[nodiscard]] int workers() const override { return 1; }

 private:
  [[nodiscard]] Result<void> read(const FileRef& file, std::uint64_t offset,
                                  std::span<std::uint8_t> bytes) const override {
    return files.read(file, offset, bytes);
  }
  [[nodiscard]] Result<Table> read_table(const FileRef& file) const override { return plain_table(files, file); }
  Result<std::vector<Tensors>> run(const std::string& /*model*/, const std::vector<Tensors>& /*passes*/) override {
    return failure(ErrorKind::unsupported, "networks run only in the page and on the command line.");
  }
  void report_progress(double /*fraction*/) override {}

  engine::Engine engine_{*this, std::size_t{256} << 20};
};

}  // namespace rootecho::testing
