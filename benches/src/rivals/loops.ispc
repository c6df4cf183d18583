// The rivals' loops in ISPC, with its default maths library. build.rs compiles this file once for
// each target, and SUFFIX keeps the copies' names apart.
//
// Each loop reads its fields into locals and stores them once, so that no store is masked.

#define JOIN(name, suffix) name##_##suffix
#define SUFFIXED(name, suffix) JOIN(name, suffix)
#define EXPORT(name) export void SUFFIXED(ispc_##name, SUFFIX)

EXPORT(fall)(uniform int rows, uniform float xs[], uniform float ys[], uniform float vel_xs[],
             uniform float vel_ys[], const uniform float sizes[], uniform float lives[]) {
    const uniform float width = 800.0f, height = 600.0f, dt = 1.0f / 60.0f;
    foreach (i = 0 ... rows) {
        float size = sizes[i], vel_x = vel_xs[i], vel_y = vel_ys[i] + 600.0f * dt;
        float x = xs[i] + vel_x * dt, y = ys[i] + vel_y * dt;
        bool left = x < 0.0f, right = x + size > width;
        bool top = y < 0.0f, bottom = y + size > height;
        xs[i] = select(left, 0.0f, select(right, width - size, x));
        ys[i] = select(top, 0.0f, select(bottom, height - size, y));
        vel_xs[i] = select(left | right, -vel_x, vel_x);
        vel_ys[i] = select(top, -vel_y, select(bottom, vel_y * -0.6f, vel_y));
        lives[i] -= dt;
    }
}

EXPORT(swirl)(uniform int rows, uniform float xs[], uniform float ys[], uniform float headings[],
              const uniform float turns[], uniform float speeds[], const uniform float drags[],
              uniform float dt) {
    foreach (i = 0 ... rows) {
        float heading = headings[i] + turns[i] * dt;
        float speed = speeds[i] * exp(-drags[i] * dt);
        float sine, cosine;
        sincos(heading, &sine, &cosine);
        xs[i] += cosine * speed * dt;
        ys[i] += sine * speed * dt;
        headings[i] = heading;
        speeds[i] = speed;
    }
}

EXPORT(sparks)(uniform int rows, uniform float xs[], uniform float ys[], uniform float vel_xs[],
               uniform float vel_ys[], uniform float lives[], uniform float gravity_x,
               uniform float gravity_y, uniform float drag, uniform float dt) {
    uniform float keep = 1.0f - drag * dt;
    foreach (i = 0 ... rows) {
        float vel_x = (vel_xs[i] + gravity_x * dt) * keep;
        float vel_y = (vel_ys[i] + gravity_y * dt) * keep;
        xs[i] += vel_x * dt;
        ys[i] += vel_y * dt;
        vel_xs[i] = vel_x;
        vel_ys[i] = vel_y;
        lives[i] -= dt;
    }
}

EXPORT(homing)(uniform int rows, uniform float xs[], uniform float ys[], uniform float headings[],
               const uniform float speeds[], const uniform float turn_rates[],
               uniform float target_x, uniform float target_y, uniform float dt) {
    const uniform float pi = 3.14159265f;
    foreach (i = 0 ... rows) {
        float x = xs[i], y = ys[i], heading = headings[i], speed = speeds[i];
        float turn = atan2(target_y - y, target_x - x) - heading;
        turn = select(turn > pi, turn - 2.0f * pi, select(turn < -pi, turn + 2.0f * pi, turn));
        float limit = turn_rates[i] * dt;
        heading += clamp(turn, -limit, limit);
        float sine, cosine;
        sincos(heading, &sine, &cosine);
        xs[i] = x + cosine * speed * dt;
        ys[i] = y + sine * speed * dt;
        headings[i] = heading;
    }
}

EXPORT(sph)(uniform int rows, uniform double xs[], uniform double ys[], uniform double vxs[],
            uniform double vys[], const uniform double fxs[], const uniform double fys[],
            const uniform double densities[], uniform double pressures[], uniform double width,
            uniform double height, uniform double bounce, uniform double rest_density,
            uniform double stiffness, uniform double dt) {
    const uniform double zero = 0, one = 1;
    foreach (i = 0 ... rows) {
        double density = densities[i];
        double ratio = density / rest_density;
        double square = ratio * ratio;
        double vx = vxs[i] + dt * fxs[i] / density, vy = vys[i] + dt * fys[i] / density;
        double x = xs[i] + dt * vx, y = ys[i] + dt * vy;
        pressures[i] = max(stiffness * (ratio * square * (square * square) - one), zero);
        vxs[i] = select((x < zero) | (x > width), vx * bounce, vx);
        vys[i] = select((y < zero) | (y > height), vy * bounce, vy);
        xs[i] = min(max(x, zero), width);
        ys[i] = min(max(y, zero), height);
    }
}
