"""Keywords and titles for segments and topics."""

from multiseg.titles._cutting import Cutting as Cutting
from multiseg.titles._keywords import keywords as keywords
from multiseg.titles._names import Names as Names, Titler as Titler, check_titler as check_titler
