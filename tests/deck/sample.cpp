#include "deck/sample.hpp"

#include <fmt/core.h>

#include <type_traits>

namespace nacre {
namespace {

/// The structured bindings stop compiling when a struct gains a member, so that none is left out.
#define NACRE_DUMP(Type, ...)         \
  void put(const Type& item) {        \
    const auto& [__VA_ARGS__] = item; \
    put_all(#Type, __VA_ARGS__);      \
  }

class Dump {
 public:
  std::string text;

  NACRE_DUMP(Model, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)

 private:
  NACRE_DUMP(Node, a, b, c, d)
  NACRE_DUMP(Element, a, b, c, d)
  NACRE_DUMP(CornerNormal, a, b, c)
  NACRE_DUMP(PointMass, a, b, c, d, e)
  NACRE_DUMP(Spring, a, b, c, d, e, f)
  NACRE_DUMP(Set, a, b)
  NACRE_DUMP(Lamina, a, b, c, d, e, f)
  NACRE_DUMP(Material, a, b, c, d, e, f, g)
  NACRE_DUMP(Orientation, a, b, c, d, e, f, g)
  NACRE_DUMP(Ply, a, b, c, d)
  NACRE_DUMP(ShellSection, a, b, c, d, e, f, g, h)
  NACRE_DUMP(Amplitude, a, b, c, d, e, f, g, h, i, j)
  NACRE_DUMP(Variation, a, b)
  NACRE_DUMP(Support, a, b, c, d, e)
  NACRE_DUMP(PointLoad, a, b, c, d, e)
  NACRE_DUMP(DistributedLoad, a, b, c, d, e, f, g, h, i, j, k, l)
  NACRE_DUMP(InitialVelocity, a, b, c)
  NACRE_DUMP(AutomaticIncrements, a, b, c, d, e)
  NACRE_DUMP(ModeRequest, a, b, c, d)
  NACRE_DUMP(HistoryRequest, a, b, c, d)
  NACRE_DUMP(Step, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)

  void put(const std::string& word) { text += word + ' '; }

  template <class Value>
  void put(const Value& value) {
    if constexpr (std::is_enum_v<Value>) {
      put(static_cast<int>(value));
    } else if constexpr (std::is_arithmetic_v<Value>) {
      text += fmt::format("{} ", value == 0 ? Value{} : value);  // -0 is 0
    } else if constexpr (requires { value.has_value(); }) {
      value ? put(*value) : put(std::string("-"));
    } else {
      text += "[ ";
      for (const auto& item : value) put(item);
      text += "] ";
    }
  }

  template <class... Members>
  void put_all(const std::string& type, const Members&... members) {
    put('\n' + type);
    (put(members), ...);
  }
};

}  // namespace

std::string dump(const Model& model) {
  Dump dump;
  dump.put(model);
  return dump.text;
}

void check_refused(std::initializer_list<Slip> slips) {
  for (const Slip& slip : slips) {
    const std::string message = refusal(edited(slip.before, slip.after));
    const std::size_t first_break = message.find('\n');
    check_contains(message, fmt::format("job.inp:{}: error: ", slip.line));
    check_contains(message.substr(0, first_break), slip.cause);
    check_contains(message, fmt::format("\n  {} | ", slip.line));
    check_contains(message.substr(message.rfind('\n') + 1), slip.fix);
  }
}

void check_only_notice(std::string_view text, Severity severity, std::string_view part) {
  const Deck deck = read(text);
  REQUIRE_MESSAGE(deck.notices().size() == 1, std::string(part));
  CHECK(deck.notices()[0].severity == severity);
  check_contains(deck.notices()[0].text, part);
}

}  // namespace nacre
