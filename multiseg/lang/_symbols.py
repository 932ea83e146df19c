"""Units and their signs, which are the same in every language."""

from multiseg.lang._language import meanings, words

# Each unit as a multiple of the one that it is compared in. Months have no fixed number of days.
UNITS: dict[str, tuple[str, float]] = {
    "second": ("second", 1), "minute": ("second", 60), "hour": ("second", 3600),
    "day": ("second", 86400), "week": ("second", 604800), "working day": ("working day", 1),
    "month": ("month", 1), "year": ("month", 12), "decade": ("month", 120),
    "mm": ("m", 0.001), "cm": ("m", 0.01), "m": ("m", 1), "km": ("m", 1000),
    "inch": ("m", 0.0254), "foot": ("m", 0.3048), "mile": ("m", 1609.344),
    "m²": ("m²", 1), "ha": ("m²", 1e4), "km²": ("m²", 1e6), "acre": ("m²", 4046.856),
    "ft²": ("m²", 0.09290304), "mile²": ("m²", 2589988.11),
    "µg": ("g", 1e-6), "mg": ("g", 0.001), "g": ("g", 1), "kg": ("g", 1000), "t": ("g", 1e6),
    "lb": ("g", 453.59237), "oz": ("g", 28.349523),
    "ml": ("l", 0.001), "l": ("l", 1), "m³": ("l", 1000),
    "km/h": ("km/h", 1), "mph": ("km/h", 1.609344),
    "kW": ("kW", 1), "MW": ("kW", 1e3), "GW": ("kW", 1e6),
    "kB": ("kB", 1), "MB": ("kB", 1e3), "GB": ("kB", 1e6), "TB": ("kB", 1e9),
    "%": ("%", 1), "‰": ("%", 0.1),
}  # fmt: skip
PERIOD_BASES = frozenset({"second", "working day", "month"})

_CODES = "USD EUR GBP CHF JPY CNY CAD AUD NZD HKD SGD BRL MXN INR RUB PLN SEK NOK DKK CZK ZAR KRW"
# These may stand before their figure. A bare "$" is taken for the United States' dollar.
CURRENCY_SIGNS = {code: code for code in _CODES.split()} | meanings("""
    USD: $ US$ U$; EUR: €; GBP: £; JPY: ¥ ￥; CAD: C$ CA$; AUD: A$ AU$; NZD: NZ$; HKD: HK$;
    BRL: R$; INR: ₹; RUB: ₽; KRW: ₩; CHF: Fr.
""")
UNIT_SIGNS = {"km/h": "km/h"} | meanings("""
    %: % ％ ٪; ‰: ‰; mm: mm; cm: cm; m: m; km: km; m²: m² m2; km²: km² km2; m³: m³ m3; ha: ha;
    µg: µg μg mcg; mg: mg; g: g; kg: kg; t: t; ml: ml; l: l; mph: mph; km/h: kph; kW: kW; MW: MW;
    GW: GW; kWh: kWh; kB: kB; MB: MB; GB: GB; TB: TB; °C: °C ºC ℃; °F: °F ºF; °: °; IU: IU;
    hour: h; minute: min; PLN: zł
""")
# Only in a sum of money: "$5m" is five million, and "5m" five metres.
MONEY_SCALES = meanings("1e3: k; 1e6: m mm mn; 1e9: b bn; 1e12: tn")
REFERENCE_SIGNS = words("§ §§ ¶ # № nº n° v ISO RFC")
