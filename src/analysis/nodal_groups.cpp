#include "analysis/nodal_groups.hpp"

#include <algorithm>
#include <numbers>
#include <tuple>

namespace nacre {
namespace {

const double least_like_cosine = std::cos(20 * std::numbers::pi / 180);

/// Orientations are left to the comparison of axes.
bool is_same_section(const ShellSection& a, const ShellSection& b) {
  const auto layer = [](const Ply& ply) {
    return std::tie(ply.material, ply.thickness, ply.angle_degrees, ply.orientation);
  };
  const auto whole = [](const ShellSection& section) {
    return std::tie(section.material, section.thickness, section.offset, section.has_nodal_thickness,
                    section.transverse_shear);
  };
  return &a == &b || (whole(a) == whole(b) && std::ranges::equal(a.plies, b.plies, {}, layer, layer));
}

bool is_same_upside_down(const ShellSection& section) {
  return section.plies.empty() && section.offset == 0 && !section.transverse_shear;
}

struct ShellCorner {
  Index node;   ///< in the mesh's numbering
  Index place;  ///< in `ShellMesh::corner_nodes`
  Index next, previous;
  Label label;
  const ShellSection* section;
  const Laminate* laminate;
  const Mat3<double>* axes;

  [[nodiscard]] double cosine(const ShellCorner& other, int axis) const {
    return dot((*axes)[axis], (*other.axes)[axis]);
  }

  [[nodiscard]] bool is_like(const ShellCorner& other) const {
    const double normals = cosine(other, 2);
    return std::min(std::abs(normals), std::abs(cosine(other, 0))) >= least_like_cosine &&
           is_same_section(*section, *other.section) && (normals > 0 || is_same_upside_down(*section));
  }

  /// Two skins that meet in a knife edge lie on the same side of it, and do not continue each other.
  [[nodiscard]] bool continues(const ShellCorner& other) const {
    return cosine(other, 2) > 0 ? next == other.previous || previous == other.next
                                : next == other.next || previous == other.previous;
  }
};

/// By node, and then by the element's label.
std::vector<ShellCorner> sorted_corners(const Model& model, const ShellMesh& mesh) {
  std::vector<ShellCorner> corners;
  corners.reserve(mesh.corner_nodes().size());
  Index first_place = 0;
  for (const Index index : mesh.order().model_element) {
    const Element& element = model.elements[index];
    const std::span<const Index> nodes = element.corners();
    const auto count = static_cast<Index>(nodes.size());
    for (Index i = 0; i < count; ++i) {
      corners.push_back({mesh.order().node_of[nodes[i]], first_place + i, nodes[(i + 1) % count],
                         nodes[(i + count - 1) % count], element.label, &model.sections[element.section],
                         &mesh.sections().of(index), &mesh.sections().axes(index)});
    }
    first_place += max_corners;
  }
  std::ranges::sort(corners, {},
                    [](const ShellCorner& corner) { return std::pair(corner.node, corner.label); });
  return corners;
}

/// Moves the group of the first corner to the front, and returns it.
std::span<ShellCorner> gather_group(std::span<ShellCorner> corners) {
  std::size_t size = 1;
  for (std::size_t link = 0; link < size; ++link) {
    for (std::size_t other = size; other < corners.size(); ++other) {
      const auto is_like = [&](const ShellCorner& member) { return member.is_like(corners[other]); };
      if (corners[link].continues(corners[other]) && std::ranges::all_of(corners.first(size), is_like))
        std::swap(corners[size++], corners[other]);
    }
  }
  return corners.first(size);
}

void add_shares(std::span<const ShellCorner> group, NodalGroups& groups) {
  std::vector<NodalGroups::Share>& shares = groups.shares;
  const std::ptrdiff_t first = std::ssize(shares);
  for (const ShellCorner& corner : group) {
    const auto sense = [&](int axis) {
      return static_cast<std::int8_t>(corner.cosine(group[0], axis) > 0 ? 1 : -1);
    };
    const NodalGroups::Share share{corner.laminate, 1.0 / static_cast<double>(group.size()), sense(0),
                                   sense(2), std::ssize(shares) == first};
    const auto same =
        std::find_if(shares.begin() + first, shares.end(), [&](const NodalGroups::Share& other) {
          return other.section == share.section && other.first_sense == share.first_sense &&
                 other.normal_sense == share.normal_sense;
        });
    groups.share_of_corner[corner.place] = static_cast<Index>(same - shares.begin());
    if (same == shares.end()) shares.push_back(share);
  }
}

}  // namespace

NodalGroups::NodalGroups(const Model& model, const ShellMesh& mesh)
    : node_shares{0}, share_of_corner(mesh.corner_nodes().size(), -1) {
  std::vector<ShellCorner> corners = sorted_corners(model, mesh);
  auto first = corners.begin();
  for (Index node = 0; node < mesh.layout().nodes(); ++node) {
    const auto end =
        std::find_if(first, corners.end(), [&](const ShellCorner& corner) { return corner.node != node; });
    while (first != end) {
      const std::span<ShellCorner> group = gather_group({first, end});
      add_shares(group, *this);
      first += std::ssize(group);
    }
    node_shares.push_back(static_cast<Index>(shares.size()));
  }
}

}  // namespace nacre
