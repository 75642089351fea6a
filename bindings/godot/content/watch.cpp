#include "content/watch.hpp"

#include <mutex>

namespace riposte::godot {
namespace {

std::mutex all_watches;

} // namespace

bool Watched::is_held() const {
    const int others = self().call("get_reference_count"_n).as<int>() - 1; // Less `self`.
    const std::scoped_lock lock(all_watches);
    return others > std::ssize(watches_);
}

void Watched::tell_watches() {
    const std::scoped_lock lock(all_watches);
    for (Watch* watch : watches_) {
        if (!std::exchange(watch->has_told_, true)) {
            watch->edits_.subjects_.push_back(watch->subject_);
            watch->edits_.any_ = true;
        }
    }
}

std::vector<Object> Edits::take() {
    const std::scoped_lock lock(all_watches);
    any_ = false;
    return std::exchange(subjects_, {});
}

Watch::Watch(const Variant& resource, Object subject, Edits& edits)
    : resource_(resource), watched_(*Instance::of<Watched>(resource)), subject_(subject), edits_(edits) {
    const std::scoped_lock lock(all_watches);
    seat_ = watched_.watches_.insert(watched_.watches_.end(), this);
}

Watch::~Watch() {
    const std::scoped_lock lock(all_watches);
    watched_.watches_.erase(seat_);
}

} // namespace riposte::godot
