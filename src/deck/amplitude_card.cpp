#include <fmt/core.h>

#include "deck/handlers.hpp"

namespace nacre::deck {
namespace {

/// Every number on the remaining lines, where each line holds whole groups of `group` numbers.
std::vector<double> numbers_of(Card& card, std::size_t group) {
  std::vector<double> numbers;
  while (const Row* row = card.next_row()) {
    row->refuse_unspaced_comma();
    if (group == 1 && row->size() == 2) row->refuse_split_number(0);
    for (std::size_t i = 0; i < row->size(); ++i)
      numbers.push_back((*row)[i].real_or_zero("a number of the amplitude"));
    if (row->size() % group == 0) continue;
    row->fail(
        "the last value is missing: this line takes pairs\nComplete the last pair, and write decimal "
        "points.");
  }
  if (numbers.empty()) card.fail("*AMPLITUDE has no values\nAdd data lines, or name their file with INPUT.");
  return numbers;
}

void read_pairs(Card& card, Amplitude& amplitude) {
  const std::vector<double> numbers = numbers_of(card, 2);
  for (std::size_t i = 0; i < numbers.size(); i += 2)
    amplitude.points.push_back({numbers[i], numbers[i + 1]});
}

void read_equally_spaced(Card& card, Amplitude& amplitude) {
  if (!card.has("FIXED INTERVAL"))
    card.fail("equally spaced values need their spacing\nAdd FIXED INTERVAL=...");
  const double interval = real_parameter(card, "FIXED INTERVAL", 0), begin = real_parameter(card, "BEGIN", 0);
  refuse(card, positive_fault("FIXED INTERVAL", interval));
  for (const double value : numbers_of(card, 1)) {
    amplitude.points.push_back({begin + static_cast<double>(amplitude.points.size()) * interval, value});
  }
}

void read_periodic(Card& card, Amplitude& amplitude) {
  const Row& row = card.required_row(4, "number of terms, circular frequency, start time, constant term");
  row.refuse_unspaced_comma();
  const std::int64_t terms = row[0].integer("the number of terms", 1);
  amplitude.shape = Amplitude::Shape::periodic;
  amplitude.circular_frequency = row[1].real("the circular frequency");
  amplitude.start = row[2].real_or_zero("the start time");
  amplitude.offset = row[3].real_or_zero("the constant term");
  read_pairs(card, amplitude);
  if (std::ssize(amplitude.points) == terms) return;
  card.fail(fmt::format(
      "the series has {} terms, and its lines give {}\nGive a cosine and a sine coefficient for each.", terms,
      amplitude.points.size()));
}

void read_decay(Card& card, Amplitude& amplitude) {
  const Row& row = card.required_row(4, "constant term, height, start time, decay time");
  row.refuse_unspaced_comma();
  amplitude.shape = Amplitude::Shape::decay;
  amplitude.offset = row[0].real_or_zero("the constant term");
  amplitude.height = row[1].real_or_zero("the height");
  amplitude.start = row[2].real_or_zero("the start time");
  amplitude.decay_time = row[3].real("the decay time");
}

void scale_and_shift(const Card& card, Amplitude& amplitude) {
  const double stretch = real_parameter(card, "SCALEX", 1), factor = real_parameter(card, "SCALEY", 1);
  const double delay = real_parameter(card, "SHIFTX", 0), lift = real_parameter(card, "SHIFTY", 0);
  refuse(card, positive_fault("SCALEX", stretch));
  const bool is_series = amplitude.shape == Amplitude::Shape::periodic;
  for (auto& [x, y] : amplitude.points) {
    x = is_series ? x * factor : x * stretch + delay;
    y = is_series ? y * factor : y * factor + lift;
  }
  if (!is_series && amplitude.shape != Amplitude::Shape::decay) return;
  amplitude.start = amplitude.start * stretch + delay;
  amplitude.offset = amplitude.offset * factor + lift;
  amplitude.circular_frequency /= stretch;
  amplitude.decay_time *= stretch;
  amplitude.height *= factor;
}

}  // namespace

void read_amplitude(Card& card, Draft& draft) {
  const Name name = name_in(card.value("NAME"));
  Amplitude amplitude{.name = model_name(name.text),
                      .of_total_time = card.value("TIME").text() == "TOTAL TIME"};
  amplitude.smoothing = real_parameter(card, "SMOOTH", amplitude.smoothing);
  const std::string_view definition = card.value("DEFINITION").text();
  if (definition != "EQUALLY SPACED" && (card.has("FIXED INTERVAL") || card.has("BEGIN"))) {
    card.fail("FIXED INTERVAL and BEGIN belong to equally spaced values\nAdd DEFINITION=EQUALLY SPACED.");
  }
  if (definition == "EQUALLY SPACED") {
    read_equally_spaced(card, amplitude);
  } else if (definition == "PERIODIC") {
    read_periodic(card, amplitude);
  } else if (definition == "DECAY") {
    read_decay(card, amplitude);
  } else {
    if (definition == "SMOOTH STEP") amplitude.shape = Amplitude::Shape::smooth_step;
    read_pairs(card, amplitude);
  }
  scale_and_shift(card, amplitude);
  refuse(card, amplitude_fault(amplitude));
  draft.amplitudes.push_back({name, std::move(amplitude), card.value("VALUE").text() == "ABSOLUTE"});
}

}  // namespace nacre::deck
