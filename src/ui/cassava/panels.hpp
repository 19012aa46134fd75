#pragma once

#include "ui/cassava/session.hpp"

/// The tabs beside the pictures.
namespace rootecho::ui {

/// The selected plant's volume, its corrections and its descriptors.
void draw_plant_panel(App& app, CassavaSession& session, const DescribeModels::Reply& models);
void draw_ranking_panel(const App& app, const CassavaSession& session);
void draw_harvest_panel(App& app, const CassavaSession& session);
void draw_model_panel(App& app, const DescribeModels::Reply& models);

void download_plants(const TrialReport& report);
void download_ranking(const TrialReport& report);

}  // namespace rootecho::ui
