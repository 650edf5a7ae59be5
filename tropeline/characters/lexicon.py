"""What English names tell by themselves: titles and pet forms. Model-written."""

# Each title, with the pronoun that it implies.
TITLES = {
    title: gender
    for gender, titles in {
        "he": """mr mister sir lord king prince duke count earl baron emperor father fr brother
        uncle grandpa master monsieur herr senor signor don papa""",
        "she": """mrs ms miss lady dame queen princess duchess countess baroness empress mother
        sister aunt auntie grandma granny madam madame mme mlle mademoiselle frau senora signora
        mama widow""",
        "": """adm admiral agent ambassador attorney capt captain chancellor chief cmdr coach col
        colonel commander commissioner congressman constable corporal cpl deputy det detective
        director doctor dr ensign gen general gov governor insp inspector judge lieutenant lt maj
        major marshal mayor minister nurse officer pastor president principal private prof
        professor pvt rev reverend secretary sen senator sergeant sgt sheriff superintendent
        warden""",
    }.items()
    for title in titles.split()
}
PARTICLES = frozenset("al bin da de del della der di du el la le van von".split())

_PET_FORMS = """abigail:abby albert:al,bert alexander:alex alexandra:alex alfred:alf,alfie
    andrew:andy,drew ann:annie anne:annie anthony:tony arthur:art,artie barbara:barb
    benjamin:ben,benny catherine:cathy,kate,kitty charles:charlie,charley,chuck christine:chris
    christopher:chris cynthia:cindy daniel:dan,danny david:dave,davy deborah:deb,debbie
    donald:don,donnie douglas:doug edward:ed,eddie,ned,ted
    elizabeth:beth,betty,eliza,liz,lizzie,lizzy eugene:gene francis:frank frank:frankie
    frederick:fred,freddie,freddy gregory:greg harold:hal henry:hank jacob:jake james:jim,jimmy
    jeffrey:jeff jennifer:jen,jenny jessica:jess,jessie jim:jimmy john:johnny jonathan:jon
    joseph:joe,joey joshua:josh katherine:kate,kathy,katie kenneth:ken,kenny kimberly:kim
    lawrence:larry leonard:len,lenny louis:lou margaret:maggie,meg,peggy martin:marty matthew:matt
    michael:mike,mickey,mikey nathan:nate nicholas:nick,nicky pamela:pam patricia:pat,patty,trish
    patrick:pat peter:pete philip:phil raymond:ray rebecca:becky richard:dick,rich,richie,rick
    robert:bob,bobby,rob,robbie ronald:ron,ronnie samantha:sam samuel:sam,sammy stanley:stan
    stephen:steve steven:steve susan:sue,susie theodore:ted,teddy,theo thomas:tom,tommy
    timothy:tim,timmy tom:tommy victor:vic victoria:vicky vincent:vince,vinnie walter:walt
    william:bill,billy,will,willie zachary:zach,zack"""
FORMAL_NAMES: dict[str, list[str]] = {}
for _formal, _pets in (entry.split(":") for entry in _PET_FORMS.split()):
    for _pet in _pets.split(","):
        FORMAL_NAMES.setdefault(_pet, []).append(_formal)
