#pragma once

// What a batch's folder remembers of each file in it, in a hidden folder of its own.

#include "batch/batch.hpp"

#include <edgeprob/io/output.hpp>

#include <map>

namespace edgeprob::detail {

/// The signs by which an input is known again. A record of 0.1.0 has only the first.
struct input_marks {
  std::string identity = {};  ///< The digest of its full path.
  std::string path = {};
  std::string relative_path = {};  ///< From the results' folder.
  std::string content = {};        ///< A digest.

  bool operator==(const input_marks&) const = default;
};

struct batch_record {
  input_marks input = {};
  std::string fingerprint = {};  ///< Of the input's content and the settings.
  job_outcome outcome = {};
  std::uintmax_t bytes = 0;
  std::string digest = {};  ///< Of the output; 0.1.0 kept none.
};

/// What lies under the name of a record. A crash of the machine can leave zeros in place of a new file.
enum class result_state { absent, zeroed, whole, foreign };

std::string identity_of(const std::filesystem::path& input);
std::string digest_of(const std::filesystem::path& file);
input_marks marks_of(const std::filesystem::path& input, const std::filesystem::path& folder);

std::filesystem::path records_folder(const std::filesystem::path& folder);
std::optional<batch_record> load_record(const std::filesystem::path& output);
void save_record(const std::filesystem::path& output, const batch_record& record);

/// By the names of their outputs.
std::map<std::string, batch_record> load_records(const std::filesystem::path& folder);

/// Anything without a record is foreign.
result_state state_of(const std::filesystem::path& output);

/// Where an output is written, for publish() to move into place.
output_file staged(const std::filesystem::path& output);

/// Whenever the process dies, the output is absent or matches its record. Throws file_error rather than
/// replace a foreign file.
void publish(const std::filesystem::path& output, batch_record record);

}  // namespace edgeprob::detail
