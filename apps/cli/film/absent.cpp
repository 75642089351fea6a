// Takes the place of film.cpp in a build without the renderer.

#include "film/film.hpp"

namespace riposte::cli {

Result<> film(const FilmOptions& options, const Performance& /*performance*/) {
    return fail(options.file.string(), "this program was built without its renderer",
                "configure it with -DRIPOSTE_RENDER=ON");
}

} // namespace riposte::cli
