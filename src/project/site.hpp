#pragma once

#include <optional>
#include <string>
#include <vector>

#include "radargram/axes.hpp"
#include "radargram/files.hpp"

namespace rootecho {

/// A place on a tree's plan: x is east, y is north.
struct PlanPoint {
  double x_m = 0;
  double y_m = 0;
};

enum class Course { straight, ring, free, gps };

/// Where a line, or a stretch of one, lies. Bearings are in degrees clockwise from the plan's north.
struct Placement {
  Course course = Course::straight;
  /// Straight: the start, and a point that it heads for. Ring: the centre. Free: every corner, from start to end.
  /// GPS: none, or a step by which the whole track is moved.
  std::vector<PlanPoint> points;
  double radius_m = 0;
  double start_deg = 0;
  /// Empty: the wheel gives the length. The same as the start: a closed ring.
  std::optional<double> end_deg;
  bool clockwise = true;
  /// The stretch of a split line, as fractions of its traces.
  double from = 0;
  double to = 1;
  bool left_out = false;
};

struct Trunk {
  PlanPoint at;
  /// At 1.5 m above the ground.
  std::optional<double> stem_diameter_m;
};

struct Obstacle {
  std::string name;
  std::vector<PlanPoint> outline;
};

struct MapNote {
  PlanPoint at;
  std::string words;
};

/// A point of a picture, in pixels from its top left corner as ReadPicture gives it, and where that lies on the plan.
struct PicturePin {
  double column = 0;
  double row = 0;
  PlanPoint at;
};

/// A photo or drawing under the plan, scaled and turned by two points.
struct Backdrop {
  FileRef picture;
  PicturePin first;
  PicturePin second;
};

/// One point of the plan in WGS 84, and the true bearing of the plan's y axis.
struct Georeference {
  PlanPoint at;
  double latitude_deg = 0;
  double longitude_deg = 0;
  double bearing_deg = 0;
};

/// A dig that is only planned.
struct Trench {
  PlanPoint start;
  PlanPoint end;
  double depth_m = 0.6;
};

/// A target, named by its apex in the file's grid so that the name outlives any setting.
struct TargetRef {
  int line = 0;
  GridPoint apex;
};

/// Two targets that a person joined, or parted.
struct LinkEdit {
  TargetRef first;
  TargetRef second;
  bool joined = true;
};

enum class PathClass { root, service, reinforcement };

/// The class that a person gave to the path through a target.
struct ClassEdit {
  TargetRef target;
  PathClass chosen = PathClass::root;
};

/// A tree or plot: the lines that name it are mapped together, on a plan of their own.
struct Tree {
  std::string name;
  /// The first is the tree's own. With none, the centre of its rings stands in.
  std::vector<Trunk> trunks;
  std::vector<Obstacle> obstacles;
  std::vector<MapNote> notes;
  std::optional<Backdrop> backdrop;
  std::optional<Georeference> georeference;
  std::optional<Trench> trench;
  /// Later edits overrule earlier ones.
  std::vector<LinkEdit> link_edits;
  std::vector<ClassEdit> class_edits;
};

/// What the report says on its first page.
struct ReportDetails {
  std::string title;
  std::string client;
  std::string address;
  std::string surveyor;
  std::string date;
  std::string remarks;
  std::optional<FileRef> logo;
};

struct Site {
  /// Only trees that hold something need be here; a line may name any other.
  std::vector<Tree> trees;
  /// Shift lines along themselves to take out start offsets and zigzag lag.
  bool register_lines = true;
  ReportDetails report;
};

}  // namespace rootecho
