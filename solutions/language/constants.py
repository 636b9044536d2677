"""The physical constants that a problem can name, in SI units."""

from fractions import Fraction

from workings.solutions.language.quantity import Quantity, exactly

# The key uses the first value. The others are those that textbooks and calculators give.
_CUSTOMARY = {
    "g": "9.81 9.8 9.807 9.80665",
    "gravitational_constant": "6.674e-11 6.67e-11 6.673e-11 6.6743e-11",
    "speed_of_light": "2.998e8 3e8 2.9979e8 299792458",
    "planck_constant": "6.626e-34 6.63e-34 6.62607015e-34",
    "hbar": "1.055e-34 1.05e-34 1.0546e-34 1.054571817e-34",
    "k_B": "1.381e-23 1.38e-23 1.380649e-23",
    "N_A": "6.022e23 6.02e23 6.02214076e23",
    "gas_constant": "8.314 8.31 8.3145 8.314462618",
    "elementary_charge": "1.602e-19 1.6e-19 1.602176634e-19",
    "electron_mass": "9.109e-31 9.11e-31 9.1093837e-31",
    "proton_mass": "1.673e-27 1.67e-27 1.67262192e-27",
    "coulomb_constant": "8.988e9 8.99e9 9e9 8.98755179e9",
    "epsilon_0": "8.854e-12 8.85e-12 8.8541878e-12",
    "mu_0": "1.257e-6 1.26e-6 1.25663706e-6",
    "faraday_constant": "96485 96500 96485.33212",
    "stefan_boltzmann": "5.67e-8 5.670374419e-8",
}
PHYSICAL: dict[str, list[Quantity]] = {
    name: [exactly(Fraction(each)) for each in values.split()] for name, values in _CUSTOMARY.items()
}
