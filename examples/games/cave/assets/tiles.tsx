<?xml version='1.0' encoding='UTF-8'?>
<tileset version="1.8" name="cave" tilewidth="16" tileheight="16" columns="16" tilecount="96">
 <image source="tiles.png" width="256" height="96" />
 <tile id="0">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="1">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="2">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="3">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="4">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="5">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="6">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="7">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="8">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="9">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="10">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="11">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="12">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="13">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="14">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="15">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="16">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="17">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="18">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="19">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="20">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="21">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="22">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="23">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="24">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="25">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="26">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="27">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="28">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="29">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="30">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="31">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="32">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="33">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="34">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="35">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="36">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="37">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="38">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="39">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="40">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="41">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="42">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="43">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="44">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="45">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="46">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="47">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="48">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="49">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="50">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="51">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="52">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="53">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="54">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,16 16,0 16,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="55">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="56">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="57">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="58">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="59">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="60">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="61">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="62">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="63">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="64">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="65">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="66">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="67">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="68">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="69">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="70">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="71">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="72">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="73">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,16 0,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="74">
  <properties>
   <property name="one_way" type="bool" value="true" />
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,0 16,0 16,4 0,4" />
   </object>
  </objectgroup>
 </tile>
 <tile id="75">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="2,10 14,10 14,16 2,16" />
   </object>
  </objectgroup>
 </tile>
 <tile id="76">
  <objectgroup>
   <object id="1" x="0" y="0">
    <polygon points="0,6 16,6 16,16 0,16" />
   </object>
  </objectgroup>
  <animation>
   <frame tileid="76" duration="160" />
   <frame tileid="77" duration="160" />
   <frame tileid="78" duration="160" />
   <frame tileid="79" duration="160" />
  </animation>
 </tile>
</tileset>
