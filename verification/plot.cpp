#include "verification/plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace nacre::verification {
namespace {

constexpr double width = 780;
constexpr double height = 460;
constexpr double left = 80;
constexpr double right = 530;
constexpr double top = 50;
constexpr double bottom = 400;

/// Okabe and Ito's colours, which the colour-blind can tell apart.
constexpr std::array colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                             "#e69f00", "#56b4e9", "#000000", "#999999"};

struct Curve {
  std::string label;
  std::vector<double> y;
};

struct Plot {
  std::string title, x_label, y_label;
  std::vector<double> x;
  std::vector<std::string> x_ticks;
  std::vector<Curve> curves;
  Curve guide;
};

bool has_logarithm(double value) {
  return value > 0 && std::isfinite(value);
}

std::string text(double x, double y, std::string_view attributes, std::string_view words) {
  std::string escaped;
  for (const char c : words) escaped += c == '&' ? "&amp;" : c == '<' ? "&lt;" : std::string(1, c);
  return fmt::format("<text x='{:.1f}' y='{:.1f}' {}>{}</text>\n", x, y, attributes, escaped);
}

std::string line(double x1, double y1, double x2, double y2, std::string_view style) {
  return fmt::format("<path d='M{:.1f} {:.1f}L{:.1f} {:.1f}' {}/>\n", x1, y1, x2, y2, style);
}

/// Maps values to the page. The vertical axis spans whole decades.
class Axes {
 public:
  explicit Axes(const Plot& plot)
      : x_low_(std::log10(std::ranges::min(plot.x))), x_high_(std::log10(std::ranges::max(plot.x))) {
    std::vector<double> values = plot.guide.y;
    for (const Curve& curve : plot.curves) values.insert(values.end(), curve.y.begin(), curve.y.end());
    std::erase_if(values, [](double y) { return !has_logarithm(y); });
    if (values.empty()) return;
    low_decade = static_cast<int>(std::floor(std::log10(std::ranges::min(values))));
    high_decade = static_cast<int>(std::floor(std::log10(std::ranges::max(values)))) + 1;
  }

  [[nodiscard]] double x(double value) const {
    return std::lerp(left + 30, right - 30, (std::log10(value) - x_low_) / (x_high_ - x_low_));
  }
  [[nodiscard]] double y(double value) const {
    return std::lerp(bottom, top, (std::log10(value) - low_decade) / (high_decade - low_decade));
  }

  int low_decade = -1;
  int high_decade = 0;

 private:
  double x_low_, x_high_;
};

std::string draw_axes(const Plot& plot, const Axes& axes) {
  constexpr std::string_view grid = "stroke='#dddddd'";
  constexpr std::string_view centred = "text-anchor='middle'";
  std::string svg;
  const int stride = 1 + (axes.high_decade - axes.low_decade) / 16;
  for (int decade = axes.low_decade; decade <= axes.high_decade; decade += stride) {
    const double y = axes.y(std::pow(10.0, decade));
    svg += line(left, y, right, y, grid) +
           text(left - 8, y + 4, "text-anchor='end'", fmt::format("1e{}", decade));
  }
  for (std::size_t i = 0; i < plot.x.size(); ++i) {
    const double x = axes.x(plot.x[i]);
    svg += line(x, top, x, bottom, grid) + text(x, bottom + 18, centred, plot.x_ticks[i]);
  }
  svg +=
      fmt::format("<path d='M{0} {1}H{2}V{3}H{0}Z' fill='none' stroke='black'/>\n", left, top, right, bottom);
  svg += text(left, 30, "font-size='16'", plot.title);
  svg += text((left + right) / 2, bottom + 44, centred, plot.x_label);
  return svg + text(-(top + bottom) / 2, 22, "text-anchor='middle' transform='rotate(-90)'", plot.y_label);
}

std::string draw(const Plot& plot) {
  const Axes axes(plot);
  std::string svg = fmt::format(
      "<svg xmlns='http://www.w3.org/2000/svg' width='{0}' height='{1}' viewBox='0 0 {0} {1}' "
      "font-family='sans-serif' font-size='13'>\n<rect width='{0}' height='{1}' fill='white'/>\n{2}",
      width, height, draw_axes(plot, axes));
  double legend = top + 10;
  const auto draw_curve = [&](const Curve& curve, std::string_view colour, bool dashed) {
    const std::string style = fmt::format("fill='none' stroke='{}' stroke-width='1.6'{}", colour,
                                          dashed ? " stroke-dasharray='6 4'" : "");
    std::string points;
    for (std::size_t i = 0; i < curve.y.size(); ++i) {
      if (!has_logarithm(curve.y[i])) continue;
      const double x = axes.x(plot.x[i]);
      const double y = axes.y(curve.y[i]);
      points += fmt::format("{:.1f},{:.1f} ", x, y);
      if (!dashed) svg += fmt::format("<circle cx='{:.1f}' cy='{:.1f}' r='3' fill='{}'/>\n", x, y, colour);
    }
    svg += fmt::format("<polyline points='{}' {}/>\n", points, style);
    svg +=
        line(right + 14, legend, right + 40, legend, style) + text(right + 46, legend + 4, "", curve.label);
    legend += 22;
  };
  for (std::size_t i = 0; i < plot.curves.size(); ++i) {
    draw_curve(plot.curves[i], colours[i % colours.size()], false);
  }
  draw_curve(plot.guide, "#555555", true);
  return svg + "</svg>\n";
}

}  // namespace

std::string plot_study(const std::string& title, const Study& study) {
  Plot plot{title, "time step h (steps)", "largest error", {}, {}, {}, {"order 2", {}}};
  double least = std::numeric_limits<double>::infinity();
  const std::size_t last = study.steps.size() - 1;
  for (const ErrorSeries& series : study.series) {
    const double order = std::log2(series.errors[last - 1] / series.errors[last]);
    plot.curves.push_back(
        {series.quantity + (std::isfinite(order) ? fmt::format(", order {:.2f}", order) : ""),
         series.errors});
    if (has_logarithm(series.errors[last])) least = std::min(least, series.errors[last]);
  }
  for (const int steps : study.steps) {
    plot.x.push_back(study.duration / steps);
    plot.x_ticks.push_back(fmt::format("{:.3g} ({})", plot.x.back(), steps));
    plot.guide.y.push_back(least / 2 * std::pow(static_cast<double>(study.steps[last]) / steps, 2));
  }
  return draw(plot);
}

std::string plot_sweeps(const std::string& title, const std::vector<Sweep>& sweeps) {
  Plot plot{title, "difference step", "worst error of any fixture", {}, {}, {}, {"limit", {}}};
  for (const SweepPoint& point : sweeps.front().points) {
    plot.x.push_back(std::ldexp(1.0, -point.exponent));
    plot.x_ticks.push_back(fmt::format("2^-{}", point.exponent));
    plot.guide.y.push_back(1e-6);
  }
  for (const Sweep& sweep : sweeps) {
    if (sweep.is_zero) continue;
    auto curve = std::ranges::find(plot.curves, sweep.name, &Curve::label);
    if (curve == plot.curves.end()) {
      curve = plot.curves.insert(curve, {sweep.name, std::vector<double>(plot.x.size())});
    }
    for (std::size_t i = 0; i < plot.x.size(); ++i)
      curve->y[i] = std::max(curve->y[i], sweep.points[i].error);
  }
  return draw(plot);
}

}  // namespace nacre::verification
