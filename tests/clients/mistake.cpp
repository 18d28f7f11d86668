// Ignores errors, as a game might. The suite reads what a debug and a release build print.
#include <forgive.hpp>

int main() {
    forgive::Jump jump;
    for (int tick : {10, 9, 8})
        jump.try_consume(tick);
    forgive::Intents().bind(3, "236 +");
}
