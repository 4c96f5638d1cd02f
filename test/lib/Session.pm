# A psql that stays connected, so that it keeps its plans and its transaction from one statement to the next.
package Session;

use strict;
use warnings;
use IPC::Run;
use PostgreSQL::Test::Utils;

sub new
{
	my ($class, $node) = @_;
	return bless { node => $node }, $class;
}

# Does not wait.  It connects again if the server has ended the session.
sub send_sql
{
	my ($self, $sql) = @_;

	$self->{psql} //= IPC::Run::start([ qw(psql -XqAt -v VERBOSITY=verbose -d), $self->{node}->connstr('postgres') ],
		\$self->{input}, '>&', \$self->{output}, $self->{timer} = IPC::Run::timeout($PostgreSQL::Test::Utils::timeout_default));
	$self->{timer}->start;
	$self->{output} = '';
	$self->{input} = "$sql;\n\\echo END OF ANSWER\n";
	local $SIG{PIPE} = 'IGNORE';
	$self->{psql}->pump_nb while length $self->{input} && $self->{psql}->pumpable;
	return;
}

# Its rows and messages.  If the session has ended, the last line is "ERROR:  disconnected".
sub answer
{
	my ($self) = @_;

	until ($self->{output} =~ s/\n?END OF ANSWER\n//)
	{
		if (!$self->{psql}->pumpable)
		{
			delete($self->{psql})->finish;
			return "$self->{output}ERROR:  disconnected";
		}
		$self->{psql}->pump;
	}
	return $self->{output};
}

sub ask
{
	my ($self, $sql) = @_;

	$self->send_sql($sql);
	return $self->answer;
}

1;
