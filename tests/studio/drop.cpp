// The source's side of the XDND protocol. Xlib's macros clash with GoogleTest, so it has a file to itself.

#include "studio/drop.hpp"

#include <X11/Xlib.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <memory>

namespace riposte::test {

bool drop_file(const std::string& display, unsigned long window, const std::string& path) {
    const std::unique_ptr<Display, decltype(&XCloseDisplay)> connection(XOpenDisplay(display.c_str()),
                                                                        XCloseDisplay);
    Display* x = connection.get();
    const auto atom = [&](const char* name) { return XInternAtom(x, name, False); };
    const auto source = XCreateSimpleWindow(x, DefaultRootWindow(x), 0, 0, 1, 1, 0, 0, 0);
    const auto send = [&](const char* message, std::array<unsigned long, 5> data) {
        XEvent event{
            .xclient = {
                .type = ClientMessage, .window = window, .message_type = atom(message), .format = 32}};
        std::ranges::copy(data, event.xclient.data.l);
        XSendEvent(x, window, False, NoEventMask, &event);
    };
    XSetSelectionOwner(x, atom("XdndSelection"), source, CurrentTime);
    send("XdndEnter", {source, 5UL << 24U, atom("text/uri-list")});
    send("XdndPosition", {source, 0, (400UL << 16U) | 300UL, CurrentTime, atom("XdndActionCopy")});
    send("XdndDrop", {source, 0, CurrentTime});

    pollfd incoming{ConnectionNumber(x), POLLIN};
    while (XPending(x) > 0 || poll(&incoming, 1, 60'000) > 0) {
        XEvent event{};
        XNextEvent(x, &event);
        if (event.type == SelectionRequest) {
            const XSelectionRequestEvent& asked = event.xselectionrequest;
            const std::string list = "file://" + path + "\r\n";
            XChangeProperty(x, asked.requestor, asked.property, asked.target, 8, PropModeReplace,
                            reinterpret_cast<const unsigned char*>(list.data()),
                            static_cast<int>(list.size()));
            XEvent answer{.xselection = {.type = SelectionNotify,
                                         .requestor = asked.requestor,
                                         .selection = asked.selection,
                                         .target = asked.target,
                                         .property = asked.property,
                                         .time = asked.time}};
            XSendEvent(x, asked.requestor, False, NoEventMask, &answer);
        } else if (event.type == ClientMessage && event.xclient.message_type == atom("XdndFinished")) {
            return event.xclient.data.l[1] != 0;
        }
    }
    return false;
}

} // namespace riposte::test
