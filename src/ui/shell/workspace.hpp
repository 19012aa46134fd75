#pragma once

#include <optional>
#include <string_view>

#include "ui/radargram/radargram_view.hpp"
#include "ui/shell/app.hpp"

namespace rootecho::ui {

/// The layout that workspaces share. A folded panel is empty.
struct Workspace {
  std::optional<ImRect> left;
  /// Above the centre, for a `Panel` with the `toolbar()` style.
  ImRect tools;
  ImRect centre;
  /// On the right, or underneath on an upright screen.
  std::optional<ImRect> side;
};

/// How wide the screen must be for the left panel to start open.
enum class LeftPanel { needed = 1100, usual = 1240, spare = 1600 };

/// Divides the page, paints the panels' ground and draws the buttons that fold them: "Show lines", "Hide lines".
/// A panel without a name is left out.
[[nodiscard]] Workspace split_workspace(App& app, std::string_view left_name, std::string_view side_name,
                                        LeftPanel left = LeftPanel::usual);

/// The choice of roots, pipes or rebar.
void draw_sought(App& app);

/// The user's colours, contrast and units, with the depth axis of `findings` where there are any.
[[nodiscard]] RadargramStyle radargram_style(const App& app, const Findings* findings = nullptr);

/// The showing line, raw or processed as the user has chosen.
[[nodiscard]] LineRef shown_line(const App& app);

/// The file's name, with the channel where it has several.
[[nodiscard]] std::string name_of(const Project& project, const Line& line);

}  // namespace rootecho::ui
