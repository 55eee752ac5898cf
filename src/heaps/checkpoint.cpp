#include "heaps/checkpoint.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <array>
#include <bit>
#include <cerrno>
#include <filesystem>

#include "core/text.hpp"

namespace nimber {
namespace {

static_assert(std::endian::native == std::endian::little, "the format stores memory as it is");

constexpr std::array<char, 8> kMagic{'N', 'I', 'M', 'B', 'E', 'R', 'C', 'P'};
/// It tells nimber's lock file from another program's, which must stay.
constexpr std::string_view kLockText = "nimber\n";

/// The game's identity, the values and a CRC-32 of all before it follow.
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

Checkpoint::Lock::Lock(const std::string& checkpoint_path) : path_(checkpoint_path + ".lock") {
  // A run that ends removes its lock file, so make sure that the one locked is still the one there.
  struct stat locked{};
  struct stat named{};
  do {
    file_ = Descriptor(open(path_.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (file_) write_all(file_.get(), kLockText, path_);
    if (!file_) file_ = Descriptor(open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
    if (!file_) throw_file_error(FileUse::write, path_);
    if (flock(file_.get(), LOCK_EX | LOCK_NB) != 0) {
      if (errno != EWOULDBLOCK) throw_file_error(FileUse::lock, path_);
      throw InputError(tr("{} is in use by another run", printable(checkpoint_path)));
    }
    fstat(file_.get(), &locked);
  } while (stat(path_.c_str(), &named) != 0 || named.st_ino != locked.st_ino);
}

Checkpoint::Lock::~Lock() {
  std::string text(kLockText.size() + 1, '\0');
  text.resize(std::max<ssize_t>(pread(file_.get(), text.data(), text.size(), 0), 0));
  if (text == kLockText) unlink(path_.c_str());
}

Checkpoint::Checkpoint(CheckpointOptions options, const HeapRule& rule, ValueTable& table)
    : name_(std::move(options.path)),
      path_(with_links_followed(name_)),
      every_seconds_(options.every_seconds),
      identity_(rule.identity()),
      version_(rule.sound_in_format_1 ? 2 : 1),
      table_(table),
      lock_(path_) {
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
  table_.set_size(header.version < version_ ? rule.sound_in_format_1(header.value_count)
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
  const std::string partial = path_ + ".partial";
  try {
    const Descriptor file(open(partial.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    if (!file) throw_file_error(FileUse::write, partial);
    for (const std::string_view piece :
         {bytes_of(header), std::string_view(identity_), table_.bytes(), bytes_of(crc)}) {
      write_all(file.get(), piece, name_);
    }
    if (fsync(file.get()) != 0 || rename(partial.c_str(), path_.c_str()) != 0)
      throw_file_error(FileUse::write, name_);
  } catch (const InputError&) {
    unlink(partial.c_str());
    throw;
  }
  const Descriptor folder(open(std::filesystem::path(path_).parent_path().c_str(), O_RDONLY | O_CLOEXEC));
  if (folder) fsync(folder.get());
  saved_count_ = table_.size();
  saved_at_ = std::chrono::steady_clock::now();
}

void Checkpoint::save_if_due() {
  if (std::chrono::duration<double>(std::chrono::steady_clock::now() - saved_at_).count() >= every_seconds_)
    save();
}

}  // namespace nimber
