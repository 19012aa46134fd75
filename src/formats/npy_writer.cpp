#include "formats/bytes.hpp"
#include "formats/writers.hpp"
#include "radargram/text.hpp"

namespace rootecho::formats {
namespace {

/// Version 1.0 of NumPy's format: a signature, the length of a description, and that description as a Python literal.
Bytes header_of(const ChannelInfo& info) {
  constexpr std::size_t header_bytes = 128;
  constexpr TextField signature{0, 8}, description{10, header_bytes - 10};
  constexpr Field<std::uint16_t> description_bytes{8};
  Bytes header(header_bytes, ' ');
  signature.set(header, std::string_view("\x93NUMPY\x01\x00", signature.width));
  description_bytes.set(header, description.width);
  description.set(header,
                  text("{{'descr': '<f4', 'fortran_order': False, 'shape': ({}, {}), }}", info.traces, info.samples));
  header.back() = '\n';
  return header;
}

}  // namespace

Result<Bytes> write_npy(const Part& part) {
  const auto stretch = read_stretch(part.line, part.first, part.count);
  if (!stretch) return failure(stretch);
  Bytes bytes = part.first == 0 ? header_of(part.line.info()) : Bytes();
  const auto* const values = reinterpret_cast<const std::uint8_t*>(stretch->values.data());
  bytes.insert(bytes.end(), values, values + stretch->values.size() * sizeof(float));
  return bytes;
}

}  // namespace rootecho::formats
