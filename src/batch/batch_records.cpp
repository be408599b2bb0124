#include "batch/batch_records.hpp"

#include "support/json.hpp"

#include <fmt/format.h>

#include <fstream>

namespace edgeprob::detail {
namespace {

namespace fs = std::filesystem;

fs::path staged_path(const fs::path& output) {
  return records_folder(output.parent_path()) / output.filename();
}

fs::path record_path(const fs::path& output) { return staged_path(output) += ".json"; }

/// 0.1.0 kept the size of a result, and nothing of the summary.
bool matches(const fs::path& output, const batch_record& record) {
  if (!record.digest.empty()) return digest_of(output) == record.digest;
  if (output.filename() != batch_summary_name) return fs::file_size(output) == record.bytes;
  std::string header;
  std::getline(std::ifstream(output), header);
  return header.starts_with("input,output,status,");
}

bool holds_only_zeros(const fs::path& file) {
  std::ifstream in(file, std::ios::binary);
  return in && std::all_of(std::istreambuf_iterator<char>(in), {}, [](char c) { return c == 0; });
}

}  // namespace

std::string identity_of(const fs::path& input) {
  std::error_code unreachable;
  const fs::path full = fs::weakly_canonical(fs::absolute(input, unreachable), unreachable);
  return fmt::format("{:016x}", std::hash<std::string>()((unreachable ? input : full).string()));
}

std::string digest_of(const fs::path& file) {
  std::ifstream in(file, std::ios::binary);
  std::string piece(1U << 16U, 0);
  std::size_t digest = 0;
  while (in.read(piece.data(), std::ssize(piece)).gcount() > 0)
    digest = 31 * digest + std::hash<std::string_view>()(std::string_view(piece).substr(0, in.gcount()));
  return fmt::format("{:016x}", digest);
}

input_marks marks_of(const fs::path& input, const fs::path& folder) {
  const fs::path full = fs::canonical(input);
  return {identity_of(input), full.string(), fs::relative(full, folder).string(), digest_of(input)};
}

fs::path records_folder(const fs::path& folder) { return folder / ".edgeprob"; }

std::optional<batch_record> load_record(const fs::path& output) {
  std::ifstream file(record_path(output));
  if (!file) return std::nullopt;
  try {
    const json value = json::parse(file);
    return batch_record{{value.at("input"), value.value("path", ""), value.value("relative_path", ""),
                         value.value("content", "")},
                        value.at("fingerprint"),
                        outcome_from_text(value.at("outcome").dump()),
                        value.at("bytes"),
                        value.value("digest", "")};
  } catch (const json::exception&) {
    return std::nullopt;  // a damaged record is none, and the work is done again
  }
}

void save_record(const fs::path& output, const batch_record& record) {
  output_file out(record_path(output));
  out.write(dumped({{"input", record.input.identity},
                    {"path", record.input.path},
                    {"relative_path", record.input.relative_path},
                    {"content", record.input.content},
                    {"fingerprint", record.fingerprint},
                    {"outcome", json::parse(to_text(record.outcome))},
                    {"bytes", record.bytes},
                    {"digest", record.digest}}));
  out.commit();
}

std::map<std::string, batch_record> load_records(const fs::path& folder) {
  std::map<std::string, batch_record> records;
  for (const fs::path& file : fs::directory_iterator(records_folder(folder))) {
    if (file.extension() != ".json") continue;
    if (const auto record = load_record(folder / file.stem())) records.emplace(file.stem(), *record);
  }
  return records;
}

result_state state_of(const fs::path& output) {
  std::error_code absent;
  const fs::file_status status = fs::symlink_status(output, absent);
  if (!fs::exists(status)) return result_state::absent;
  const auto record = load_record(output);
  if (!record || !fs::is_regular_file(status)) return result_state::foreign;
  if (holds_only_zeros(output)) return result_state::zeroed;
  return matches(output, *record) ? result_state::whole : result_state::foreign;
}

output_file staged(const fs::path& output) { return output_file(staged_path(output)); }

void publish(const fs::path& output, batch_record record) {
  const fs::path fresh = staged_path(output);
  if (state_of(output) == result_state::foreign) {
    fs::remove(fresh);
    throw file_error(output.string() + ": this file appeared while the batch ran, and is left as it is");
  }
  record.bytes = fs::file_size(fresh);
  record.digest = digest_of(fresh);
  fs::remove(output);
  save_record(output, record);
  fs::rename(fresh, output);
}

}  // namespace edgeprob::detail
