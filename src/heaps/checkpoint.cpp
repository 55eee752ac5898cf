#include "heaps/checkpoint.hpp"

#include <zlib.h>

#include <array>
#include <bit>
#include <filesystem>

#include "core/text.hpp"

namespace nimber {
namespace {

static_assert(std::endian::native == std::endian::little, "the format stores memory as it is");

constexpr std::array<char, 8> kMagic{'N', 'I', 'M', 'B', 'E', 'R', 'C', 'P'};

/// After the header come the game's identity, the values, and a CRC-32 of all three.
struct Header {
  std::array<char, 8> magic = kMagic;
  std::uint32_t version = 0;
  std::uint32_t bytes_per_value = 0;
  std::uint64_t value_count = 0;
  std::uint64_t identity_bytes = 0;
};

template <typename T>
std::string_view bytes_of(const T& object) {
  return {reinterpret_cast<const char*>(&object), sizeof object};
}

std::uint32_t checksum(const Header& header, std::string_view identity, std::string_view values) {
  uLong crc = 0;
  for (const std::string_view piece : {bytes_of(header), identity, values}) {
    if (!piece.empty()) crc = crc32_z(crc, reinterpret_cast<const Bytef*>(piece.data()), piece.size());
  }
  return static_cast<std::uint32_t>(crc);
}

/// Whether there were enough bytes to fill the buffer.
bool read_exactly(const Source& source, void* buffer, std::size_t size) {
  for (std::span rest(static_cast<char*>(buffer), size); !rest.empty();) {
    const std::size_t count = source(rest);
    if (count == 0) return false;
    rest = rest.subspan(count);
  }
  return true;
}

/// Whether the file opens as a checkpoint does, as far as it goes.
bool opens_with_magic(const std::string& path) {
  std::array<char, kMagic.size()> start{};
  const std::size_t count = file_source(path)(start);
  return std::ranges::equal(std::span(start).first(count), std::span(kMagic).first(count));
}

std::string with_links_followed(const std::string& path) {
  std::error_code error;
  const auto followed = std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
  if (error)
    throw InputError(tr("cannot use {} as a checkpoint: {}", quote(path), system_reason(error.value())));
  return followed;
}

}  // namespace

Checkpoint::Checkpoint(CheckpointOptions options, const HeapRule& rule, ValueTable& table)
    : name_(std::move(options.path)),
      path_(with_links_followed(name_)),
      between_saves_(options.every_seconds),
      identity_(rule.identity()),
      version_(rule.valid_count_in_format_1 ? 2 : 1),
      table_(table),
      lock_(path_ + ".lock", path_) {
  if (const std::string partial = path_ + ".partial";
      std::filesystem::is_regular_file(partial) && !opens_with_magic(partial))
    throw InputError(
        tr("a save would overwrite {}, which is no checkpoint; choose another name", printable(partial)));
  if (std::filesystem::exists(path_)) load(rule);
}

void Checkpoint::load(const HeapRule& rule) {
  const std::string name = printable(name_);
  const auto refuse = [](std::string_view cause) { throw InputError(tr("{}; it was left as it is", cause)); };
  if (!std::filesystem::is_regular_file(path_)) refuse(tr("{} is not a regular file", name));
  const Source file = file_source(path_);
  const std::size_t file_size = std::filesystem::file_size(path_);

  Header header;
  if (!read_exactly(file, &header, sizeof header) || header.magic != kMagic) {
    refuse(tr("{} is damaged, or is not a nimber checkpoint", name));
  }
  if (header.version == 0 || header.version > version_) {
    refuse(tr("{} has format version {}, so it is damaged, another game's or from a later nimber", name,
              header.version));
  }
  std::uint32_t stored_checksum = 0;
  if ((header.bytes_per_value != 2 && header.bytes_per_value != 4) ||
      Integer(header.value_count) * header.bytes_per_value + header.identity_bytes + sizeof header +
              sizeof stored_checksum !=
          file_size) {
    refuse(tr("{} is damaged: its size does not match its header", name));
  }

  std::string identity(header.identity_bytes, '\0');
  if (header.bytes_per_value == 4) table_.widen();
  table_.reserve(header.value_count);
  const std::string_view values(table_.data<char>(), header.value_count * header.bytes_per_value);
  if (!read_exactly(file, identity.data(), identity.size()) ||
      !read_exactly(file, table_.data<char>(), values.size()) ||
      !read_exactly(file, &stored_checksum, sizeof stored_checksum) ||
      stored_checksum != checksum(header, identity, values)) {
    refuse(tr("{} is damaged: its checksum does not match", name));
  }
  if (identity != identity_) refuse(tr("{} is the checkpoint of another game", name));
  table_.set_size(header.version < version_ ? rule.valid_count_in_format_1(header.value_count)
                                            : header.value_count);
  saved_count_ = table_.size();
}

void Checkpoint::save() {
  if (table_.size() == saved_count_) return;
  const Header header{.version = version_,
                      .bytes_per_value = static_cast<std::uint32_t>(table_.bytes_per_value()),
                      .value_count = table_.size(),
                      .identity_bytes = identity_.size()};
  const std::uint32_t crc = checksum(header, identity_, table_.bytes());
  replace_file(path_, path_ + ".partial",
               std::array{bytes_of(header), std::string_view(identity_), table_.bytes(), bytes_of(crc)},
               name_);
  saved_count_ = table_.size();
  between_saves_.begin_again();
}

void Checkpoint::save_if_due() {
  if (between_saves_.is_over()) save();
}

}  // namespace nimber
