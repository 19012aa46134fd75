#include "ui/lines/review.hpp"

#include <algorithm>
#include <cmath>

namespace rootecho::ui {
namespace {

constexpr double sure_confidence = 0.8;

bool is_same(GridPoint first, GridPoint second) { return first.trace == second.trace && first.sample == second.sample; }

/// An edit is known by its anchor, as the list may have changed since the engine numbered it.
GridPoint anchor_of(const App& app, const Target& target) {
  const Analysis::Status& status = app.analysis.status(app.place.line_id);
  const int edit = status.reply->edit_of_target[&target - status.reply->findings.targets.data()];
  return edit == no_edit ? target.apex : status.edits[edit].anchor;
}

auto is_anchored_at(GridPoint anchor) {
  return [=](const TargetEdit& edit) { return is_same(edit.anchor, anchor); };
}

const Target* target_at(const Findings* findings, GridPoint apex) {
  constexpr double least_cells = 2, share_of_box = 0.12;
  if (findings == nullptr) return nullptr;
  const auto found = std::ranges::find_if(findings->targets, [&](const Target& target) {
    return std::abs(target.apex.trace - apex.trace) <=
               std::max(least_cells, share_of_box * (target.box.right - target.box.left)) &&
           std::abs(target.apex.sample - apex.sample) <=
               std::max(least_cells, share_of_box * (target.box.bottom - target.box.top));
  });
  return found == findings->targets.end() ? nullptr : &*found;
}

Job snap_and_add(App& app, int line_id, SnapToApex request) {
  const auto curve = co_await ask(app.engine, request, {Urgency::interactive, request.line.files.main.key});
  if (!curve) co_return failure(curve);
  if (const Target* known = target_at(app.analysis.findings(line_id), curve->apex)) {
    app.tell(Tone::info, "That hyperbola is marked already.");
    app.select(line_id, known->apex);
    co_return Result<void>();
  }
  app.edit_line(line_id, [&](Line& line) {
    std::erase_if(line.edits, is_anchored_at(curve->apex));
    line.edits.push_back({curve->apex, Review::added, *curve});
  });
  app.select(line_id, curve->apex);
  co_return Result<void>();
}

}  // namespace

const TargetEdit* edit_of(const App& app, const Target& target) {
  const std::vector<TargetEdit>& edits = app.line()->edits;
  const auto found = std::ranges::find_if(edits, is_anchored_at(anchor_of(app, target)));
  return found == edits.end() ? nullptr : &*found;
}

void edit_target(App& app, const Target& target, const std::function<void(TargetEdit&)>& change,
                 const std::string& gesture) {
  const GridPoint anchor = anchor_of(app, target);
  const auto change_line = [&](Line& line) {
    auto edit = std::ranges::find_if(line.edits, is_anchored_at(anchor));
    if (edit == line.edits.end()) edit = line.edits.insert(edit, {anchor});
    change(*edit);
    if (edit->review == Review::none && !vouches(*edit)) line.edits.erase(edit);
  };
  app.edit_line(app.place.line_id, change_line, gesture);
}

void toggle_accepted(App& app, const Target& target) {
  edit_target(app, target, [](TargetEdit& edit) {
    if (edit.review == Review::added) return;
    edit.review = edit.curve ? Review::moved : edit.review == Review::accepted ? Review::none : Review::accepted;
  });
}

void toggle_rejected(App& app, const Target& target) {
  edit_target(app, target, [](TargetEdit& edit) {
    if (edit.review == Review::added) {
      edit = {};
    } else if (edit.review == Review::rejected) {
      edit.review = edit.curve ? Review::moved : Review::none;
    } else {
      edit.review = Review::rejected;
    }
  });
}

void move_target(App& app, const Target& target, const PlacedCurve& curve) {
  edit_target(app, target, [&](TargetEdit& edit) {
    edit.curve = curve;
    if (edit.review != Review::added) edit.review = Review::moved;
  });
  app.place.selected = curve.apex;
}

void add_target(App& app, GridPoint near) {
  app.run("Fitting a hyperbola", snap_and_add(app, app.place.line_id, {line_ref(app.project(), *app.line()), near}));
}

bool is_doubtful(const Target& target) { return target.review == Review::none && target.confidence < sure_confidence; }

int doubtful_count(const App& app) {
  int count = 0;
  for (const Line& line : app.project().lines) {
    if (const Findings* findings = app.analysis.findings(line.id))
      count += std::ranges::count_if(findings->targets, is_doubtful);
  }
  return count;
}

void select_next_doubtful(App& app) {
  const std::vector<Line>& lines = app.project().lines;
  const std::size_t showing = app.line() - lines.data();
  const Target* selected = app.selected_target();
  for (std::size_t turn = 0; turn <= lines.size(); ++turn) {
    const int line_id = lines[(showing + turn) % lines.size()].id;
    const Findings* findings = app.analysis.findings(line_id);
    if (findings == nullptr) continue;
    for (const Target& target : findings->targets) {
      if (!is_doubtful(target) || (turn == 0 && selected != nullptr && target.id <= selected->id)) continue;
      app.select(line_id, target.apex);
      return;
    }
  }
}

void select_neighbour(App& app, int step) {
  const Findings* findings = app.findings();
  if (findings == nullptr || findings->targets.empty()) return;
  const auto count = std::ssize(findings->targets);
  const Target* selected = app.selected_target();
  app.place.selected =
      findings->targets[selected == nullptr ? 0 : (selected - findings->targets.data() + step + count) % count].apex;
}

std::size_t kept_count(const Findings& findings) {
  return findings.targets.size() - std::ranges::count(findings.targets, Review::rejected, &Target::review);
}

}  // namespace rootecho::ui
