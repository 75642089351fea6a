#pragma once

#include "drawing/easel.hpp"

namespace riposte::godot {

/// The nodes that follow bullets.
class Attachments {
public:
    void attach(BulletId bullet, const Variant& node);
    [[nodiscard]] Variant node_of(BulletId bullet) const;
    /// Makes, moves and frees them. That runs users' scripts, after which the world may be gone.
    void update(const Easel& easel, bool may_need_scenes);
    void clear();

private:
    struct Attached {
        Variant node;
        DefId kind = no_def; ///< Whose scene it is, if any. A change or a restore can give the id another.
    };

    std::map<BulletId, Attached> nodes_;
};

} // namespace riposte::godot
