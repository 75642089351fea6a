#pragma once

#include "engine/classes.hpp"

#include <atomic>
#include <list>

namespace riposte::godot {

class Watch;

/// A Resource that tells those who watch it when it may have changed. Godot does that on any thread.
class Watched : public Instance {
public:
    /// Whether anything but a watch holds it.
    [[nodiscard]] bool is_held() const;

protected:
    void tell_watches();

private:
    friend class Watch;
    std::list<Watch*> watches_;
};

/// Gathers what watches have seen.
class Edits {
public:
    [[nodiscard]] bool any() const { return any_; }
    /// The watches' subjects, in the order of the edits. Some come twice.
    [[nodiscard]] std::vector<Object> take();

private:
    friend class Watched;
    std::vector<Object> subjects_;
    std::atomic<bool> any_ = false;
};

/// Holds a `Watched`, and enters `subject` into `edits` the first time that it may have changed.
class Watch {
public:
    Watch(const Variant& resource, Object subject, Edits& edits);
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch();

    [[nodiscard]] const Variant& resource() const { return resource_; }

private:
    friend class Watched;
    Variant resource_;
    Watched& watched_;
    Object subject_;
    Edits& edits_;
    std::list<Watch*>::iterator seat_;
    bool has_told_ = false;
};

} // namespace riposte::godot
