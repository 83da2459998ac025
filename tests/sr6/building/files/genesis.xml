<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<sr6char karmaF="4" magic="mundane" meta="elf" nuyen="820">
  <name>Möwe</name>
  <realname>Not her street name</realname>
  <attributes>
    <attribute id="BODY" start="1" value="3"/>
    <attribute id="AGILITY" start="1" value="5"/>
    <attribute id="REACTION" start="1" value="4"/>
    <attribute id="STRENGTH" start="1" value="2"/>
    <attribute id="WILLPOWER" start="1" value="3"/>
    <attribute id="LOGIC" start="1" value="4"/>
    <attribute id="INTUITION" start="1" value="3"/>
    <attribute id="CHARISMA" start="1" value="2"/>
    <attribute id="EDGE" start="1" value="3"/>
    <attribute id="MAGIC" start="1" value="0"/>
    <attribute id="RESONANCE" start="1" value="0"/>
  </attributes>
  <skills>
    <skillval skill="firearms" start="4" val="5"><skillspec special="firearms/pistols_heavy"/></skillval>
    <skillval skill="stealth" val="3"/>
    <skillval custname="Harbours" skill="knowledge" val="1"/>
    <skillval custname="Smuggling" skill="knowledge" val="1"/>
  </skills>
  <connections><connection infl="1" loy="2" name="Dockhand"/></connections>
  <gear>
    <item count="1" ref="ares_predator_vi" type="WEAPON_FIREARMS"/>
    <item count="1" ref="lined_coat" type="ARMOR"/>
    <item count="1" ref="meta_link" subtype="COMMLINK" type="ELECTRONICS"/>
    <item count="1" ref="harpoon_gun" type="WEAPON_SPECIAL"/>
    <item customName="Gull" ref="mct-nissan_roto_drone" type="DRONE_MEDIUM" uniqueid="a-drone"/>
    <item count="1" embedin="a-drone" ref="ak_97" slot="VEHICLE_WEAPON" type="ACCESSORY"/>
  </gear>
</sr6char>
