<a><numFmt numFmtId="164" formatCode="[$$-409]0.00&quot;m&quot;"/><cellXfs><xf numFmtId="164"/><xf numFmtId="14"/></cellXfs>
<si><t>Device</t></si><si><r><t>Port</t></r></si>
<row r="2"><c r="B2" t="s"><v>0</v></c><c t="s"><v>1</v></c><c t="s"><v>0</v></c><c t="s"><v>1</v></c></row>
<row><c r="B3" t="inlineStr"><is><t>L_x0031_</t></is></c><c><f>1</f><v>1</v></c><c t="str"><v>P1</v></c><c s="1"><v>2</v></c></row>
<row><c r="C4" t="b"><v>1</v></c></row><mergeCell ref="B3:B4"/></a>
