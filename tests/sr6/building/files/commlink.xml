<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<sr6char karmaF="4" meta="elf" nuyen="820">
  <mortype>mundane</mortype>
  <name>Möwe</name>
  <attributes>
    <attributes id="BODY" value="3"/>
    <attributes id="AGILITY" value="5"/>
    <attributes id="REACTION" value="4"/>
    <attributes id="STRENGTH" value="2"/>
    <attributes id="WILLPOWER" value="3"/>
    <attributes id="LOGIC" value="4"/>
    <attributes id="INTUITION" value="3"/>
    <attributes id="CHARISMA" value="2"/>
    <attributes id="EDGE" value="3"/>
    <attributes id="MAGIC" value="0"/>
    <attributes id="RESONANCE" value="0"/>
  </attributes>
  <skills>
    <skill ref="firearms" value="5"><skillspec ref="pistols_heavy"/></skill>
    <skill ref="stealth" value="3"/>
    <skill ref="knowledge" value="1"><decision value="Harbours"/></skill>
    <skill ref="knowledge" value="1"><decision value="Smuggling"/></skill>
  </skills>
  <contacts><contact loy="2" name="Dockhand" rat="1"/></contacts>
  <items>
    <item mode="CARRIED" ref="ares_predator_vi"/>
    <item mode="CARRIED" ref="lined_coat"/>
    <item mode="CARRIED" ref="meta_link"/>
    <item mode="CARRIED" ref="harpoon_gun"/>
  </items>
</sr6char>
