#include "results/time_series.hpp"

#include <algorithm>
#include <map>

namespace nacre {
namespace {

std::optional<std::vector<Index>> rows_in(const History& history, FieldKey key,
                                          const std::vector<Index>& items) {
  if (!holds(history.fields, key)) return {};
  std::map<Index, Index> row_of;
  Index row = 0;
  for (const Index member : members_at(history, key.location)) row_of[member] = row++;
  std::vector<Index> rows;
  for (const Index item : items) {
    const auto found = row_of.find(item);
    if (found == row_of.end()) return {};
    rows.push_back(found->second);
  }
  return rows;
}

Instant instant_of(const Increment& frame) {
  return {frame.step, frame.number, frame.time};
}

/// Whether the frame comes after the last of the entries.
template <class Entry>
bool is_past(const Increment& frame, const std::vector<Entry>& entries) {
  return entries.empty() || std::pair(frame.step, frame.number) >
                                std::pair(entries.back().instant.step, entries.back().instant.increment);
}

}  // namespace

TimeSeries::TimeSeries(const ResultFile& file, FieldKey key, std::vector<Index> items, bool frames_only)
    : file_(file), key_(key), items_(std::move(items)) {
  const ResultContents& contents = file.contents();
  for (const History& history : contents.histories) {
    rows_.push_back(frames_only ? std::nullopt : rows_in(history, key, items_));
    if (rows_.back()) is_absent_ = false;
  }
  std::size_t row = 0;
  for (int step = 1; step <= std::ssize(contents.steps); ++step) {
    const std::size_t before = entries_.size();
    add_samples(step);
    const bool is_in_frames = holds(contents.steps[step - 1].frame_fields, key);
    if (is_in_frames) is_absent_ = false;
    bool has_run = false;
    for (; row < contents.frames.size() && contents.frames[row].step == step; ++row) {
      const Increment& frame = contents.frames[row];
      has_run = !frame.frequency_hz;
      if (is_in_frames && is_past(frame, entries_)) entries_.push_back({instant_of(frame), {}, row});
    }
    if (has_run && entries_.size() == before) missing_steps_.push_back(step);
  }
}

void TimeSeries::add_samples(int step) {
  std::optional<std::size_t> densest;
  std::span<const Instant> best;
  const std::vector<History>& histories = file_.contents().histories;
  for (std::size_t i = 0; i < histories.size(); ++i) {
    const std::span<const Instant> samples =
        std::ranges::equal_range(histories[i].samples, step, {}, &Instant::step);
    if (!rows_[i] || samples.size() <= best.size()) continue;
    densest = i;
    best = samples;
  }
  for (const Instant& sample : best)
    entries_.push_back(
        {sample, densest, static_cast<std::size_t>(&sample - histories[*densest].samples.data())});
}

std::vector<double> TimeSeries::read(const Entry& entry) const {
  if (items_.empty()) return {};
  const auto pick = [](const std::vector<double>& block, std::size_t rows, const std::vector<Index>& wanted,
                       Index first) {
    const FieldView view{block, block.size() / rows};
    std::vector<double> values;
    for (const Index row : wanted) std::ranges::copy(view[row - first], std::back_inserter(values));
    return values;
  };
  if (const auto history = entry.history) {
    return pick(file_.read_sample(*history, key_, entry.row),
                members_at(file_.contents().histories[*history], key_.location).size(), *rows_[*history], 0);
  }
  const auto [first, last] = std::ranges::minmax(items_);
  return pick(file_.read(key_, entry.row, first, last - first + 1), last - first + 1, items_, first);
}

std::vector<EnergySample> energy_series(const ResultContents& contents, bool frames_only) {
  std::vector<EnergySample> samples;
  if (!frames_only) samples = contents.energy_history;
  for (const Increment& frame : contents.frames) {
    if (!frame.frequency_hz && is_past(frame, samples))
      samples.push_back({instant_of(frame), frame.energies});
  }
  return samples;
}

}  // namespace nacre
