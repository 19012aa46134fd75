#pragma once

#include "radargram/error.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/format.hpp"
#include "ui/kit/text.hpp"
#include "ui/platform/page.hpp"

namespace rootecho::ui::lab {

/// Shows why a `Query` or `Following` failed, if it has. One that the user cancelled can be started again.
template <class Work>
void draw_setback(Work& work) {
  const Error* error = work.error();
  if (error == nullptr) return;
  if (error->kind != ErrorKind::cancelled) {
    notice(Tone::warning, error->file.empty() ? sentence(error->cause) : error->message());
  } else if (button("Start again", {"refresh-cw"})) {
    work.reset();
    page::request_frame();
  }
}

}  // namespace rootecho::ui::lab
