#include <riposte/result.hpp>

namespace riposte {

std::string Problem::text() const {
    return (place.empty() ? "" : place + ": ") + cause + (fix.empty() ? "" : "; " + fix);
}

} // namespace riposte
