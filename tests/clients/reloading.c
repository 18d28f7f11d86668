// Hot reload: a handle that outlives its library must not reach an object of the next one.
#include "check.h"

#include <dlfcn.h>
#include <forgive.h>
#include <string.h>

static void *library;

#define LOAD(name, pointer)                                                                        \
    do {                                                                                           \
        void *address = dlsym(library, #name);                                                     \
        CHECK(address);                                                                            \
        memcpy(&pointer, &address, sizeof address);                                                \
    } while (0)

int main(int argc, char **argv) {
    CHECK(argc == 2);
    fgv_jump old[50];
    for (int round = 0; round < 50; ++round) {
        library = dlopen(argv[1], RTLD_NOW);
        CHECK(library);
        fgv_status (*init)(fgv_jump_config *, size_t, fgv_time);
        fgv_status (*create)(const fgv_jump_config *, fgv_jump *);
        fgv_status (*reset)(fgv_jump);
        LOAD(fgv_jump_config_init, init);
        LOAD(fgv_jump_create, create);
        LOAD(fgv_jump_reset, reset);

        fgv_jump_config config;
        CHECK_OK(init(&config, sizeof config, 60));
        CHECK_OK(create(&config, &old[round]));
        CHECK_OK(reset(old[round]));
        for (int earlier = 0; earlier < round; ++earlier)
            CHECK(reset(old[earlier]) == FGV_ERR_HANDLE);
        CHECK(dlclose(library) == 0 && !dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD));
    }
    return 0;
}
