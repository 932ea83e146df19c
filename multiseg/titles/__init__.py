"""Keywords and titles for segments and topics."""

from multiseg.titles._cutting import Cutting as Cutting
from multiseg.titles._keywords import keywords as keywords
