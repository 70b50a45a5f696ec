{ Takes the place of Free Pascal's crt, which draws on a screen: it breaks long lines and prints escape codes.
  A judge has no screen, so here colours, the cursor, sounds and pauses do nothing. }
unit crt;

interface

const
  BW40 = 0; CO40 = 1; BW80 = 2; CO80 = 3; Mono = 7; Font8x8 = 256; C40 = CO40; C80 = CO80;
  Black = 0; Blue = 1; Green = 2; Cyan = 3; Red = 4; Magenta = 5; Brown = 6; LightGray = 7;
  DarkGray = 8; LightBlue = 9; LightGreen = 10; LightCyan = 11; LightRed = 12; LightMagenta = 13;
  Yellow = 14; White = 15; Blink = 128;

type
  TCrtCoord = 1..255;

var
  CheckBreak, CheckEOF, CheckSnow, DirectVideo: Boolean;
  LastMode: Word = CO80;
  TextAttr: Byte = LightGray;
  WindMin: Word = 0;
  WindMax: Word = $184f;
  WindMinX: DWord = 1;
  WindMinY: DWord = 1;
  WindMaxX: DWord = 80;
  WindMaxY: DWord = 25;
  ScreenWidth: LongInt = 80;
  ScreenHeight: LongInt = 25;

function KeyPressed: Boolean;
function ReadKey: Char;
function WhereX: TCrtCoord;
function WhereY: TCrtCoord;
procedure AssignCrt(var F: Text);
procedure ClrEol;
procedure ClrScr;
procedure CursorBig;
procedure CursorOff;
procedure CursorOn;
procedure Delay(Milliseconds: LongInt);
procedure DelLine;
procedure GotoXY(X, Y: LongInt);
procedure HighVideo;
procedure InsLine;
procedure LowVideo;
procedure NormVideo;
procedure NoSound;
procedure Sound(Hertz: LongInt);
procedure TextBackground(Color: LongInt);
procedure TextColor(Color: LongInt);
procedure TextMode(Mode: LongInt);
procedure Window(X1, Y1, X2, Y2: LongInt);

implementation

const
  Enter = #13;
  Escape = #27;

var
  WasPressed: Boolean = False;
  KeyAfterInput: Char = Escape;

{ It says yes and no in turn, so that a loop that waits for either ends. }
function KeyPressed: Boolean;
begin
  WasPressed := not WasPressed;
  KeyPressed := WasPressed;
end;

{ The keys are the characters of the input. After its end they are Enter and Escape in turn. }
function ReadKey: Char;
var
  Key: Char;
  HasInput: Boolean;
begin
  {$I-}
  HasInput := not Eof(Input);
  if HasInput then Read(Input, Key);
  if (IOResult <> 0) or not HasInput then
  begin
    if KeyAfterInput = Enter then KeyAfterInput := Escape else KeyAfterInput := Enter;
    Key := KeyAfterInput;
  end;
  if Key = #10 then Key := Enter;
  ReadKey := Key;
end;

function WhereX: TCrtCoord; begin WhereX := 1; end;
function WhereY: TCrtCoord; begin WhereY := 1; end;
procedure AssignCrt(var F: Text); begin Assign(F, ''); end;
procedure ClrEol; begin end;
procedure ClrScr; begin end;
procedure CursorBig; begin end;
procedure CursorOff; begin end;
procedure CursorOn; begin end;
procedure Delay(Milliseconds: LongInt); begin end;
procedure DelLine; begin end;
procedure GotoXY(X, Y: LongInt); begin end;
procedure HighVideo; begin end;
procedure InsLine; begin end;
procedure LowVideo; begin end;
procedure NormVideo; begin end;
procedure NoSound; begin end;
procedure Sound(Hertz: LongInt); begin end;
procedure TextBackground(Color: LongInt); begin end;
procedure TextColor(Color: LongInt); begin end;
procedure TextMode(Mode: LongInt); begin end;
procedure Window(X1, Y1, X2, Y2: LongInt); begin end;

end.
