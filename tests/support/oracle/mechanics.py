"""The numbers of the mechanics set, worked by hand. Each takes a page and the givens."""

import math
from decimal import Decimal

from oracle.calculator import Row

G, PI = Decimal("9.81"), Decimal(math.pi)


def _components(radians):
    return Row([Decimal(math.cos(radians)), Decimal(math.sin(radians))])


def stopping(page, speed, delay, braking):
    u = page.part("u", speed * 1000 / 3600, figures=3, unit="m/s", multiplied_to_convert=speed * 36 / 10)
    thinking, time = page.part("thinking", u * delay, figures=3), u / braking
    slowing = page.part(
        "slowing", u / 2 * time, figures=3, full_speed_throughout=u * time, time_for_distance=time
    )
    page.part("total", thinking + slowing, figures=3, is_strict=True, unit="m")


def tram(page, top, rise, cruise, fall, **_):
    time = rise + cruise + fall
    page.part("slowing", -top / fall, figures=3, unit="m/s²", clock_for_duration=-top / time)
    times = Row([rise, cruise, fall])
    stages = page.part("stages", times * Row([top / 2, top, top / 2]), 0, rectangles=times * top)
    page.part("average", sum(stages) / time, figures=3, averaged_the_stages=(top / 2 + top + top / 2) / 3)


def ball(page, speed, angle, **_):
    u = speed * _components(math.radians(angle))
    across, up = page.part(
        "u", u, figures=3, sine_for_cosine=u.backwards(), in_radians=speed * _components(angle)
    )
    page.part("peak", up * up / 2 / G, figures=3, unit="m", whole_speed_upwards=speed * speed / 2 / G)
    flight = page.step("flight", 2 * up / G, half_the_flight=up / G)
    page.part("reach", across * flight, figures=3, unit="metres")


def crate(page, mass, angle, mu):
    weight = page.part("weight", mass * G, figures=3, unit="N", mass_for_weight=mass)
    (into, along), wrong = weight * _components(math.radians(angle)), weight * _components(angle)
    normal = page.part(
        "normal",
        into,
        figures=3,
        unit="N",
        normal_equals_weight=weight,
        sine_for_cosine=along,
        in_radians=wrong[0],
    )
    friction = page.part("friction", mu * normal, figures=3, unit="newtons")
    along = page.step("downhill", along, sine_for_cosine=into, in_radians=wrong[1])
    page.part(
        "a", (along - friction) / mass, figures=3, unit="m s^-2", friction_helps=(along + friction) / mass
    )


def pulley(page, cart, block):
    a = page.part("acceleration", block * G / (cart + block), figures=3, unit="m/s/s")
    page.part("tension", page.either(cart * a, block * (G - a)), figures=3, unit="N")


def shuttle(page, k, b, c, first_stop, second_stop, **_):
    page.part("starting", b, 0, unit="cm/s^2")

    def area(start, end):
        # Simpson's rule is exact for a quadratic.
        v = [3 * k * t * t + b * t + c for t in (start, (start + end) / 2, end)]
        return (end - start) * (v[0] + 4 * v[1] + v[2]) / 6

    out, back = area(0, first_stop), area(first_stop, second_stop)
    page.part("travelled", out - back, figures=3, unit="cm", displacement_for_distance=abs(out + back))


def launcher(page, stiffness, squeeze, grams):
    x = page.step("metres", squeeze / 100, left_in_centimetres=squeeze)
    m = page.step("kilograms", grams / 1000, left_in_grams=grams)
    force = stiffness * x
    energy = page.part(
        "stored", force * x / 2, figures=3, unit="J", lost_the_half=force * x, force_for_energy=force
    )
    speed = page.part(
        "speed", page.either(x * (stiffness / m).sqrt(), (2 * energy / m).sqrt()), figures=3, unit="m/s"
    )
    page.part("climb", page.either(speed * speed / 2 / G, energy / m / G), figures=3, unit="m")


def skaters(page, masses, speeds):
    momentum = page.part("momentum", masses * speeds)
    v = page.part("velocity", momentum / sum(masses), figures=3, averaged_velocities=speeds / 2)
    speed = page.part("speed", sum(v * v).sqrt(), figures=3, unit="m/s", added_components=sum(v))
    after = page.step("after", sum(masses) * speed * speed / 2)
    lost = sum(masses * speeds * speeds) / 2 - after
    page.part("lost", lost, figures=3, unit="J", lost_the_half=2 * lost, what_is_left=after)


def hoist(page, mass, height, time, efficiency, diameter):
    work = page.part(
        "work", mass * G * height / 1000, figures=3, unit="kJ", mass_for_weight=mass * height / 1000
    )
    useful, share = page.step("useful", work / time), efficiency / 100
    page.part(
        "drawn",
        useful / share,
        figures=3,
        unit="kW",
        multiplied_by_efficiency=useful * share,
        ignored_losses=useful,
    )
    turns = 100 * height / PI / diameter
    page.part("spin", page.step("turns", turns, diameter_for_radius=turns / 2) / time * 60, figures=3)


def pendulum(page, length, swings, times):
    T = sum(times) / 4 / swings
    T = page.part("period", T, figures=4, is_strict=True, half_swings=2 * T)
    g = (2 * PI / T) ** 2 * length
    page.part(
        "g",
        g,
        figures=3,
        is_strict=True,
        unit="N/kg",
        period_not_squared=g * T,
        two_pi_not_squared=g / 2 / PI,
    )


def crank(page, r, F, inertia):
    x, y, z = (r[one] * F[other] - r[other] * F[one] for one, other in ((1, 2), (2, 0), (0, 1)))
    torque = page.part("torque", Row([x, y, z]), 0, wrong_order=-Row([x, y, z]), middle_sign=Row([x, -y, z]))
    page.part("alpha", torque[2] / inertia, figures=3, whole_torque=sum(torque * torque).sqrt() / inertia)


def damper(page, m, c, k):
    omega = page.step("omega", (4 * m * k - c * c).sqrt() / 2 / m, undamped_frequency=(k / m).sqrt())
    page.part("period", 2 * PI / omega, figures=3, unit="s", frequency_for_period=omega / 2 / PI)
    page.part("critical", (4 * m * k).sqrt(), figures=3, lost_the_four=(m * k).sqrt())


BY_NUMBER = dict(
    enumerate(
        [stopping, tram, ball, crate, pulley, shuttle, launcher, skaters, hoist, pendulum, crank, damper],
        start=1,
    )
)
