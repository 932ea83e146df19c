"""The words that label parts of a page. A file is read before its language is known, so each
list holds all languages, a few to a line."""

import re

from multiseg.lang._language import words

# Over a table of contents.
CONTENTS_TITLES = words("""
    contents table_of_contents index list_of_tables list_of_figures list_of_examples
    inhalt inhaltsverzeichnis inhoud inhoudsopgave indhold indholdsfortegnelse innhold
    innholdsfortegnelse innehåll innehållsförteckning sisällys sisällysluettelo
    sommaire table_des_matières índice contenido/s tabla_de_contenido/s sumário indice sommario
    spis_treści содержание оглавление зміст içindekiler i̇çindekiler daftar_isi
    المحتويات الفهرس विषय-सूची 目录 目錄 目次
""")
# Over a box of advice.
NOTICES = words("""
    note tip hint warning caution important danger attention notice info remember
    hinweis tipp warnung achtung vorsicht wichtig anmerkung gefahr opmerking waarschuwing let_op
    belangrijk bemærk advarsel vigtigt merk viktig/t obs tips varning huomautus vihje varoitus
    remarque astuce conseil avertissement nota consejo advertencia aviso atención importante
    precaución dica atenção cuidado suggerimento avvertenza attenzione uwaga wskazówka ostrzeżenie
    примечание совет внимание предупреждение важно примітка порада увага not ipucu uyarı dikkat
    catatan peringatan perhatian ملاحظة تحذير تنبيه नोट चेतावनी 注 注意 提示 警告 重要 メモ ヒント
""")
# Before the number of a table or a figure.
_CAPTIONS = words("""
    table tab figure fig chart listing tabelle abbildung abb tabel figuur afbeelding figur tabell
    taulukko kuva tableau tabla cuadro figura tabela tabella rysunek rys таблица рисунок рис
    таблиця tablo şekil gambar جدول شكل तालिका चित्र 表 图 圖 図
""")
# Beside the number of a page.
PAGES = words("""
    page pg p pp seite s pagina pag blz side sida sivu página pág strona str страница стр с
    сторінка sayfa halaman hal صفحة الصفحة עמוד पृष्ठ 第 页 頁 ページ
""")
_NUMBERED = re.compile(r"[*_]{0,2}([^\W\d_]++)\.?\s?(?:[A-Z][.-]?)?(?:\d|[IVX]+\b)")


def opens_caption(text: str) -> bool:
    """Whether a text opens as "Table 3" or "Abb. 2.1" does."""
    found = _NUMBERED.match(text)
    return found is not None and found[1].casefold() in _CAPTIONS
